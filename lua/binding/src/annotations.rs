//! Writes the annotations from which the Lua language server completes and checks a script.

use crate::glue::{constructor, parameter_names};
use crate::model::{Class, Form, Function, Hook, Receiver, Role, Sdk, lua_name};
use crate::types::{Direction, Type};
use heck::ToSnakeCase;

const HEADING: &str = "---@meta
-- What Shiver offers to a script, for the Lua language server. It is made from the SDK's source.

shiver = {}

---Writes out any value, with the contents of its tables, as `print` does.
---@param value any
---@return string
function shiver.show(value) end
";

pub fn annotations(sdk: &Sdk) -> String {
    let mut blocks = vec![HEADING.to_owned()];
    for role in &sdk.roles {
        blocks.push(role_block(sdk, role));
    }
    for class in sdk.classes.values() {
        blocks.extend(class_blocks(sdk, class));
    }
    blocks.join("\n")
}

fn comment(docs: &str) -> String {
    if docs.is_empty() {
        String::new()
    } else {
        format!("---{}\n", docs.replace("`None`", "`nil`"))
    }
}

/// The types were checked when the SDK was read.
pub fn lua_type(sdk: &Sdk, value: &Type, direction: Direction) -> String {
    value.lua(sdk, direction).unwrap_or_default()
}

fn role_block(sdk: &Sdk, role: &Role) -> String {
    let name = &role.name;
    let mut text = format!("---@class shiver.{name}\n---@field [string] any\n");
    if name == "Behaviour" {
        text += "---@field TOPICS? shiver.Topic[]\n";
    }
    for hook in &role.hooks {
        let mut parameters = vec![format!("self: shiver.{name}")];
        for parameter in &hook.function.parameters {
            parameters.push(format!(
                "{}: {}",
                parameter.name,
                lua_type(sdk, &parameter.value, Direction::Got)
            ));
        }
        let result = hook_result(sdk, hook).map(|result| format!(": {result}")).unwrap_or_default();
        text += &comment(&hook.function.docs);
        text +=
            &format!("---@field {}? fun({}){result}\n", hook.function.name, parameters.join(", "));
    }
    let function = name.to_snake_case();
    text + &format!(
        "\n{}---@param name string\n---@return shiver.{name}\nfunction shiver.{function}(name) end\n",
        comment(&role.docs)
    )
}

/// What a hook returns in Lua, where it may always return nothing unless it gives a step.
pub fn hook_result(sdk: &Sdk, hook: &Hook) -> Option<String> {
    let result = hook.function.result.as_ref().filter(|result| !result.is("Result"))?;
    let mut text = lua_type(sdk, result, Direction::Given);
    if hook.function.name == "before_action" {
        text += "|shiver.Action";
    }
    Some(if result.is("Step") || text.ends_with("|nil") { text } else { text + "|nil" })
}

fn class_blocks(sdk: &Sdk, class: &Class) -> Vec<String> {
    let name = &class.name;
    let mut blocks = Vec::new();
    let is_own_type = !matches!(class.form, Form::Plain(text) if text != format!("shiver.{name}"));
    if class.form == Form::Names {
        blocks.push(format!(
            "{}---@alias shiver.{name} {}\n",
            comment(&class.docs),
            variant_names(class)
        ));
    } else if is_own_type && class.form != Form::Module {
        blocks.push(declaration(sdk, class));
    }

    let mut functions: Vec<Function> = class.functions.clone();
    if class.form == Form::Choice {
        let made_by_mods = class.variants.iter().filter(|variant| !variant.has_named_fields);
        functions.extend(made_by_mods.map(|variant| constructor(class, variant)));
    }
    if !class.constants.is_empty()
        || functions.iter().any(|function| function.receiver == Receiver::None)
    {
        let mut text = format!("---@class shiver.{name}.Table\n");
        for constant in &class.constants {
            let value = lua_type(sdk, &constant.value, Direction::Got);
            text += &format!("{}---@field {} {value}\n", comment(&constant.docs), constant.name);
        }
        blocks.push(text + &format!("shiver.{name} = {{}}\n"));
    }
    blocks.extend(functions.iter().map(|function| function_block(sdk, class, function)));
    blocks
}

fn variant_names(class: &Class) -> String {
    class
        .variants
        .iter()
        .map(|variant| format!("{:?}", variant.name.to_snake_case()))
        .collect::<Vec<_>>()
        .join("|")
}

fn declaration(sdk: &Sdk, class: &Class) -> String {
    let name = &class.name;
    let parent = if name == "Turn" { ": shiver.Context" } else { "" };
    let mut text = format!("{}---@class shiver.{name}{parent}\n", comment(&class.docs));
    for field in &class.fields {
        text += &format!(
            "{}---@field {} {}\n",
            comment(&field.docs),
            field.name,
            lua_type(sdk, &field.value, Direction::Got)
        );
    }
    if class.form == Form::Choice {
        text += &format!("---@field type {}\n", variant_names(class));
        for field_name in class.field_names() {
            text +=
                &format!("---@field {field_name} {}\n", type_in_variants(sdk, class, field_name));
        }
    }
    text += match name.as_str() {
        "Pos" => {
            "---@field x integer\n---@field y integer\n---@operator add(shiver.Pos|string): shiver.Pos\n\
            ---@operator sub(shiver.Pos): shiver.Pos\n---@operator mul(integer): shiver.Pos\n"
        }
        "Roll" => {
            "---@operator add(shiver.Roll|integer): shiver.Roll\n---@operator sub(shiver.Roll|integer): shiver.Roll\n"
        }
        _ => "",
    };
    let has_methods = class.functions.iter().any(|function| function.receiver != Receiver::None);
    if has_methods { text + &format!("local {name} = {{}}\n") } else { text }
}

/// The language server cannot tell variants apart, so a field whose type differs among them is `any`.
fn type_in_variants(sdk: &Sdk, class: &Class, name: &str) -> String {
    let fields = class
        .variants
        .iter()
        .flat_map(|variant| &variant.fields)
        .filter(|field| field.name == name);
    let mut types: Vec<String> =
        fields.map(|field| lua_type(sdk, &field.value, Direction::Got)).collect();
    types.dedup();
    if let [only] = &types[..] { only.clone() } else { "any".into() }
}

fn function_block(sdk: &Sdk, class: &Class, function: &Function) -> String {
    let mut text = comment(&function.docs);
    let mut names = Vec::new();
    let mut prefix = match function.receiver {
        Receiver::None => format!("shiver.{}.", class.name),
        _ => format!("{}:", class.name),
    };
    if class.is_string() && function.receiver != Receiver::None {
        prefix = "string.".into();
        text += "---@param self string\n";
        names.push("self".to_owned());
    }
    for parameter in &function.parameters {
        let value = lua_type(sdk, &parameter.value, Direction::Given);
        for name in parameter_names(parameter) {
            text += &match value.strip_suffix("|nil").filter(|_| parameter.value.is("Option")) {
                Some(value) => format!("---@param {name}? {value}\n"),
                None => format!("---@param {name} {value}\n"),
            };
            names.push(name);
        }
    }
    for result in results(sdk, function) {
        text += &format!("---@return {result}\n");
    }
    text + &format!("function {prefix}{}({}) end\n", lua_name(&function.name), names.join(", "))
}

/// The type of each value that `function` returns in Lua.
pub fn results(sdk: &Sdk, function: &Function) -> Vec<String> {
    let got = |value| lua_type(sdk, value, Direction::Got);
    match &function.result {
        None => Vec::new(),
        Some(Type::Tuple(values)) => values.iter().map(got).collect(),
        Some(result) if result.is("Result") => vec!["boolean".into(), got(result) + "|nil"],
        Some(result) => vec![got(result)],
    }
}
