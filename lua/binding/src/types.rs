//! A Rust type, reduced to what a caller in Lua gives or gets.

use crate::exceptions::{STAND_INS, type_argument};
use crate::model::{Form, Sdk};
use syn::{GenericArgument, PathArguments, PathSegment, ReturnType, TypeParamBound};

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    /// A name and its type arguments, as in `Option<Pos>`.
    Named(String, Vec<Self>),
    Reference(Box<Self>),
    /// A slice or an array.
    Slice(Box<Self>),
    Iterator(Box<Self>),
    Tuple(Vec<Self>),
    Callback(Vec<Self>, Option<Box<Self>>),
}

/// Whether a value goes to Lua or comes from it. More can be given than is ever got.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Given,
    Got,
}

/// Reads the types in the functions and fields of one class.
pub struct TypeReader<'a> {
    pub owner: &'a str,
}

impl TypeReader<'_> {
    pub fn read(&self, source: &syn::Type) -> Result<Type, String> {
        let boxed = |inner| self.read(inner).map(Box::new);
        match source {
            syn::Type::Reference(reference) => Ok(Type::Reference(boxed(&reference.elem)?)),
            syn::Type::Slice(slice) => Ok(Type::Slice(boxed(&slice.elem)?)),
            syn::Type::Array(array) => Ok(Type::Slice(boxed(&array.elem)?)),
            syn::Type::Tuple(tuple) => Ok(Type::Tuple(self.read_all(&tuple.elems)?)),
            syn::Type::Path(path) => self.read_named(last_segment(&path.path)),
            syn::Type::ImplTrait(implemented) => match implemented.bounds.first() {
                Some(TypeParamBound::Trait(bound)) => self.read_bound(last_segment(&bound.path)),
                _ => Err("an `impl` must start with its trait".into()),
            },
            _ => Err("it has a sort of type that Lua cannot hold".into()),
        }
    }

    pub fn read_result(&self, result: &ReturnType) -> Result<Option<Type>, String> {
        match result {
            ReturnType::Default => Ok(None),
            ReturnType::Type(_, source) => self.read(source).map(Some),
        }
    }

    fn read_all<'t>(
        &self,
        sources: impl IntoIterator<Item = &'t syn::Type>,
    ) -> Result<Vec<Type>, String> {
        sources.into_iter().map(|source| self.read(source)).collect()
    }

    fn read_named(&self, segment: &PathSegment) -> Result<Type, String> {
        let name = segment.ident.to_string();
        Ok(match name.as_str() {
            "Self" => Type::named(self.owner),
            "T" | "C" | "Old" | "New" | "Choice" => Type::named(type_argument(self.owner)),
            // In Lua there is one type of each of these.
            "Step" => Type::named("Step"),
            "Grid" => Type::named("Grid"),
            _ => Type::Named(name, self.read_arguments(segment)?),
        })
    }

    fn read_bound(&self, segment: &PathSegment) -> Result<Type, String> {
        if let PathArguments::Parenthesized(call) = &segment.arguments {
            return Ok(Type::Callback(
                self.read_all(&call.inputs)?,
                self.read_result(&call.output)?.map(Box::new),
            ));
        }
        let name = segment.ident.to_string();
        match (name.as_str(), self.read_arguments(segment)?.pop()) {
            ("Into" | "Borrow", Some(target)) => Ok(target),
            ("IntoIterator", Some(item)) => Ok(Type::Named("Vec".into(), vec![item])),
            ("Iterator", Some(item)) => Ok(Type::Iterator(item.into())),
            ("ReadStats", None) => Ok(Type::named("Context")),
            _ => Err(format!("Lua has nothing for `impl {name}`")),
        }
    }

    fn read_arguments(&self, segment: &PathSegment) -> Result<Vec<Type>, String> {
        let PathArguments::AngleBracketed(list) = &segment.arguments else { return Ok(Vec::new()) };
        self.read_all(list.args.iter().filter_map(|argument| match argument {
            GenericArgument::Type(source) => Some(source),
            GenericArgument::AssocType(associated) => Some(&associated.ty),
            _ => None,
        }))
    }
}

pub fn last_segment(path: &syn::Path) -> &PathSegment {
    path.segments.last().expect("a path has a segment")
}

impl Type {
    pub fn named(name: &str) -> Self {
        Self::Named(name.into(), Vec::new())
    }

    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Named(name, _) if name == wanted)
    }

    /// How Rust writes it.
    pub fn rust(&self) -> String {
        let list = |types: &[Self]| types.iter().map(Self::rust).collect::<Vec<_>>().join(", ");
        match self {
            Self::Named(name, arguments) if arguments.is_empty() => name.clone(),
            Self::Named(name, arguments) => format!("{name}<{}>", list(arguments)),
            Self::Reference(inner) => format!("&{}", inner.rust()),
            Self::Slice(item) => format!("[{}]", item.rust()),
            Self::Iterator(item) => format!("impl Iterator<Item = {}>", item.rust()),
            Self::Tuple(items) => format!("({})", list(items)),
            Self::Callback(inputs, None) => format!("impl Fn({})", list(inputs)),
            Self::Callback(inputs, Some(output)) => {
                format!("impl Fn({}) -> {}", list(inputs), output.rust())
            }
        }
    }

    /// How the Lua language server writes it. The error names a type that Lua lacks.
    pub fn lua(&self, sdk: &Sdk, direction: Direction) -> Result<String, String> {
        match self {
            Self::Reference(inner) => inner.lua(sdk, direction),
            Self::Slice(item) | Self::Iterator(item) => item.lua_list(sdk, direction),
            Self::Tuple(items) => {
                let items: Result<Vec<_>, _> =
                    items.iter().map(|item| item.lua(sdk, direction)).collect();
                Ok(format!("[{}]", items?.join(", ")))
            }
            Self::Callback(inputs, output) => {
                let mut parameters = Vec::new();
                for (input, name) in inputs.iter().zip('a'..) {
                    parameters.push(format!("{name}: {}", input.lua(sdk, Direction::Got)?));
                }
                let output =
                    output.as_ref().map(|output| output.lua(sdk, Direction::Given)).transpose()?;
                let output = output.map(|output| format!(": {output}")).unwrap_or_default();
                Ok(format!("fun({}){output}", parameters.join(", ")))
            }
            Self::Named(name, arguments) => match (name.as_str(), &arguments[..]) {
                ("bool", _) => Ok("boolean".into()),
                ("u8" | "u16" | "u32" | "u64" | "i32" | "usize", _) => Ok("integer".into()),
                ("str" | "String" | "char", _) => Ok("string".into()),
                ("Box" | "RangeInclusive" | "Result", [.., inner]) => inner.lua(sdk, direction),
                ("Option", [inner]) => Ok(format!("{}|nil", inner.lua(sdk, direction)?)),
                ("Vec", [item]) => item.lua_list(sdk, direction),
                _ => lua_class(name, sdk, direction),
            },
        }
    }

    /// How a list of it is written. A list of pairs that start with a name is a table by those names.
    fn lua_list(&self, sdk: &Sdk, direction: Direction) -> Result<String, String> {
        if let Self::Tuple(pair) = self
            && let [key, value] = &pair[..]
            && key.is("Id")
        {
            return Ok(format!("table<string, {}>", value.lua(sdk, direction)?));
        }
        let item = self.lua(sdk, direction)?;
        Ok(if item.contains('|') { format!("({item})[]") } else { format!("{item}[]") })
    }
}

fn lua_class(name: &str, sdk: &Sdk, direction: Direction) -> Result<String, String> {
    let class = sdk.classes.get(name).ok_or(format!("Lua has nothing for `{name}`"))?;
    let mut text = match class.form {
        Form::Plain(annotation) => annotation.to_owned(),
        _ => format!("shiver.{name}"),
    };
    if direction == Direction::Given {
        if let Some((_, others)) = STAND_INS.iter().find(|(wanted, _)| *wanted == name) {
            text += &format!("|{others}");
        }
        if class.is_made_from_text && class.form == Form::Record {
            text += "|string";
        }
        if class.has_literal() {
            text += "|table<string, any>";
        }
    }
    Ok(text)
}
