//! Parses the enums that the SDK declares with `choice!` and `open_choice!`.

use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, LitInt, Token, braced, parenthesized, token};

pub struct ChoiceSource {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub variants: Vec<VariantSource>,
}

pub struct VariantSource {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub fields: Vec<syn::Field>,
    pub has_named_fields: bool,
}

impl Parse for ChoiceSource {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        // It may start with `with fields in some_module;`.
        if input.peek(Ident) {
            input.parse::<Ident>()?;
            input.parse::<Ident>()?;
            input.parse::<Token![in]>()?;
            input.parse::<Ident>()?;
            input.parse::<Token![;]>()?;
        }
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<Token![pub]>()?;
        input.parse::<Token![enum]>()?;
        let name = input.parse()?;
        let body;
        braced!(body in input);
        let variants =
            body.parse_terminated(VariantSource::parse, Token![,])?.into_iter().collect();
        Ok(Self { attributes, name, variants })
    }
}

impl Parse for VariantSource {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<LitInt>()?;
        input.parse::<Token![=>]>()?;
        let name = input.parse()?;
        if input.parse::<Option<Token![as]>>()?.is_some() {
            input.parse::<Ident>()?;
        }

        let has_named_fields = input.peek(token::Brace);
        let body;
        if has_named_fields {
            braced!(body in input);
        } else if input.peek(token::Paren) {
            parenthesized!(body in input);
        } else {
            return Ok(Self { attributes, name, fields: Vec::new(), has_named_fields });
        }
        let fields =
            body.parse_terminated(syn::Field::parse_named, Token![,])?.into_iter().collect();
        Ok(Self { attributes, name, fields, has_named_fields })
    }
}
