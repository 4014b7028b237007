//! The SDK's public surface, as far as Lua is concerned with it.

use crate::types::Type;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Sdk {
    /// Each type, and each module of free functions, by its name in Rust.
    pub(crate) classes: BTreeMap<String, Class>,
    pub(crate) roles: Vec<Role>,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub docs: String,
    pub form: Form,
    /// The traits that it derives.
    pub derives: Vec<String>,
    /// Whether a text converts to it.
    pub is_made_from_text: bool,
    pub fields: Vec<Field>,
    pub variants: Vec<Variant>,
    pub functions: Vec<Function>,
    pub constants: Vec<Field>,
}

/// How a type appears in Lua.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// An object, with any public fields.
    #[default]
    Record,
    /// An object whose `type` names its variant.
    Choice,
    /// A string that names its variant.
    Names,
    /// Something that is lent to one hook.
    Handle,
    /// One of Lua's own values, which the interpreter converts by hand. This is its annotation.
    Plain(&'static str),
    /// No type, but a table of functions.
    Module,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub docs: String,
    pub value: Type,
}

pub struct Variant {
    pub name: String,
    pub docs: String,
    pub fields: Vec<Field>,
    /// Whether Rust writes its fields in braces. Only the SDK makes such a variant.
    pub has_named_fields: bool,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub docs: String,
    /// How Rust code calls it, with its receiver as the first argument.
    pub path: String,
    pub receiver: Receiver,
    pub parameters: Vec<Field>,
    pub result: Option<Type>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Receiver {
    None,
    Shared,
    Mutable,
    Owned,
}

/// A trait that a part implements.
pub struct Role {
    pub name: String,
    pub docs: String,
    pub hooks: Vec<Hook>,
}

pub struct Hook {
    pub function: Function,
    /// Whether it has no default.
    pub is_required: bool,
}

impl Class {
    pub fn derives(&self, name: &str) -> bool {
        self.derives.iter().any(|derived| derived == name)
    }

    /// Whether a table with its fields can stand for it.
    pub fn has_literal(&self) -> bool {
        self.form == Form::Record && !self.fields.is_empty() && self.derives("Default")
    }

    /// Whether `function` is a builder, which Lua has change its object and return that.
    pub fn is_builder(&self, function: &Function) -> bool {
        function.receiver == Receiver::Owned && self.form == Form::Record && !self.derives("Copy")
    }

    /// Whether its methods are those of strings.
    pub fn is_string(&self) -> bool {
        matches!(self.form, Form::Names | Form::Plain("string"))
    }

    /// The name of each field of itself or of any variant, once.
    pub fn field_names(&self) -> Vec<&str> {
        let of_variants = self.variants.iter().flat_map(|variant| &variant.fields);
        let mut names = Vec::new();
        for field in self.fields.iter().chain(of_variants) {
            if !names.contains(&field.name.as_str()) {
                names.push(field.name.as_str());
            }
        }
        names
    }
}

/// `name` as Lua writes it. A word that Lua keeps for itself gains a `_`.
pub fn lua_name(name: &str) -> String {
    let is_keyword =
        ["and", "end", "function", "local", "nil", "not", "or", "repeat", "then", "until"]
            .contains(&name);
    if is_keyword { format!("{name}_") } else { name.to_owned() }
}
