//! Writes the manual's reference, for Rust and Lua together.

use crate::annotations::{hook_result, lua_type, results};
use crate::exceptions::LEFT_OUT;
use crate::glue::parameter_names;
use crate::model::{Class, Field, Form, Function, Receiver, Role, Sdk, lua_name};
use crate::types::Direction;
use heck::ToSnakeCase;

const INTRODUCTION: &str = "# Reference

This page lists every hook, topic, query, effect and type, in Rust and in Lua. It is made from the SDK's source by
`BLESS=1 cargo test -p shiver-lua-binding`. [Hooks](hooks.md) says when code is called, and [Lua](lua.md) how Rust's
types appear there. Where Rust takes a type, it often takes whatever converts to that.
";
/// The classes that are looked up most come first.
const FIRST: [&str; 7] = ["Turn", "Context", "Omniscient", "Topic", "Event", "Effect", "Action"];

pub fn reference(sdk: &Sdk) -> String {
    let mut sections = vec![INTRODUCTION.to_owned(), "## Parts and their hooks\n".into()];
    sections.extend(sdk.roles.iter().map(|role| role_section(sdk, role)));

    sections.push("## Types\n".into());
    let mut classes: Vec<&Class> = sdk
        .classes
        .values()
        .filter(|class| !class.docs.is_empty() || !class.functions.is_empty())
        .collect();
    classes.sort_by_key(|class| {
        FIRST.iter().position(|name| *name == class.name).unwrap_or(FIRST.len())
    });
    sections.extend(classes.into_iter().map(|class| class_section(sdk, class)));

    let left_out = LEFT_OUT.iter().map(|(path, reason)| [code(path), (*reason).to_owned()]);
    sections.push(format!("## What Lua does without\n\n{}", table(["Rust", "Why"], left_out)));
    sections.join("\n").trim_end().to_owned() + "\n"
}

fn code(text: &str) -> String {
    format!("`{}`", text.replace("shiver.", "").replace("|nil", "?"))
}

/// A table and a blank line, or nothing if there are no rows.
fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut text = String::new();
    for row in rows {
        text += &format!("| {} |\n", row.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    if text.is_empty() {
        text
    } else {
        format!("| {} |\n{}|\n{text}\n", headings.join(" | "), "|---".repeat(N))
    }
}

fn role_section(sdk: &Sdk, role: &Role) -> String {
    let rows = role.hooks.iter().map(|hook| {
        let lua = lua_signature(":", &hook.function, hook_result(sdk, hook).as_slice());
        [rust_signature(&hook.function), lua, hook.function.docs.clone()]
    });
    let maker = role.name.to_snake_case();
    let hooks = table(["Rust", "Lua", "What it does"], rows);
    format!(
        "### {}\n\n{} In Lua, `shiver.{maker}(name)` makes one.\n\n{}\n",
        role.name,
        role.docs,
        hooks.trim_end()
    )
}

fn class_section(sdk: &Sdk, class: &Class) -> String {
    let mut text = format!("### {}\n\n", class.name);
    let in_lua = match class.form {
        Form::Plain(annotation) if !annotation.ends_with(&class.name) => {
            format!(" In Lua it is {}.", code(annotation))
        }
        _ => String::new(),
    };
    if !class.docs.is_empty() {
        text += &format!("{}{in_lua}\n\n", class.docs);
    }

    let field_row = |field: &Field| {
        [
            code(&field.name),
            code(&field.value.rust()),
            code(&lua_type(sdk, &field.value, Direction::Got)),
            field.docs.clone(),
        ]
    };
    text += &table(["Field", "Rust", "Lua", "Meaning"], class.fields.iter().map(field_row));
    text += &table(["Constant", "Rust", "Lua", "Meaning"], class.constants.iter().map(field_row));
    let variants = class.variants.iter().map(|variant| {
        let fields: Vec<String> = variant
            .fields
            .iter()
            .map(|field| code(&format!("{}: {}", field.name, field.value.rust())))
            .collect();
        [
            code(&variant.name),
            code(&format!("{:?}", variant.name.to_snake_case())),
            fields.join(", "),
            variant.docs.clone(),
        ]
    });
    text += &table(["Rust", "Lua", "Fields", "Meaning"], variants);
    let functions = class.functions.iter().map(|function| {
        let prefix = if function.receiver == Receiver::None {
            format!("{}.", class.name)
        } else {
            ":".into()
        };
        let rust = if function.path.starts_with("crate::") {
            "See the SDK.".into()
        } else {
            rust_signature(function)
        };
        [rust, lua_signature(&prefix, function, &results(sdk, function)), function.docs.clone()]
    });
    text += &table(["Rust", "Lua", "What it does"], functions);
    text.trim_end().to_owned() + "\n"
}

fn rust_signature(function: &Function) -> String {
    let parameters: Vec<String> =
        function.parameters.iter().map(|it| format!("{}: {}", it.name, it.value.rust())).collect();
    let result =
        function.result.as_ref().map(|result| format!(" -> {}", result.rust())).unwrap_or_default();
    code(&format!("{}({}){result}", function.name, parameters.join(", ")).replace("Stored", "T"))
}

fn lua_signature(prefix: &str, function: &Function, results: &[String]) -> String {
    let names: Vec<String> = function.parameters.iter().flat_map(parameter_names).collect();
    let arrow = if results.is_empty() { "" } else { " → " };
    code(&format!(
        "{prefix}{}({}){arrow}{}",
        lua_name(&function.name),
        names.join(", "),
        results.join(", ")
    ))
}
