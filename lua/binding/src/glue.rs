//! Writes the Rust that the interpreter includes. What it calls is in `lua/src`.

use crate::model::{Class, Field, Form, Function, Receiver, Sdk, Variant, lua_name};
use crate::types::Type;
use heck::{ToShoutySnakeCase, ToSnakeCase};

pub fn glue(sdk: &Sdk) -> String {
    let mut items = Vec::new();
    for class in sdk.classes.values() {
        items.push(class_table(sdk, class));
        match class.form {
            Form::Record | Form::Choice => items.push(object(class)),
            Form::Names => items.push(names(class)),
            Form::Handle | Form::Plain(_) | Form::Module => {}
        }
    }
    items.push(format!(
        "pub static CLASSES: &[&Class] = &[{}];",
        joined(sdk.classes.values(), |class| format!("&{}", static_name(class)))
    ));

    let roles = joined(&sdk.roles, |role| {
        let hooks = joined(&role.hooks, |hook| {
            format!(
                "HookInfo {{ name: {:?}, is_required: {} }}",
                hook.function.name, hook.is_required
            )
        });
        format!("RoleInfo {{ name: {:?}, hooks: &[{hooks}] }}", role.name.to_snake_case())
    });
    items.push(format!("pub static ROLES: &[RoleInfo] = &[{roles}];"));
    items.join("\n")
}

fn joined<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

fn static_name(class: &Class) -> String {
    class.name.to_shouty_snake_case()
}

/// The static that lists what a class has.
fn class_table(sdk: &Sdk, class: &Class) -> String {
    let mut methods = Vec::new();
    let mut functions = Vec::new();
    for function in &class.functions {
        let list = if function.receiver == Receiver::None { &mut functions } else { &mut methods };
        list.push(entry(sdk, class, function));
    }
    for variant in class
        .variants
        .iter()
        .filter(|variant| class.form == Form::Choice && !variant.has_named_fields)
    {
        functions.push(entry(sdk, class, &constructor(class, variant)));
    }

    let name = &class.name;
    let constants = joined(&class.constants, |constant| {
        format!("({0:?}, || {name}::{0}.push_value())", constant.name)
    });
    let mut fields = class.field_names();
    if class.form == Form::Choice {
        fields.insert(0, "type");
    }
    format!(
        "pub static {}: Class = Class {{ name: {name:?}, is_string: {}, has_objects: {}, fields: &{fields:?},
        constants: &[{constants}], methods: &[{}], functions: &[{}] }};",
        static_name(class),
        class.is_string(),
        matches!(class.form, Form::Record | Form::Choice | Form::Handle),
        methods.join(",\n"),
        functions.join(",\n"),
    )
}

/// The function that makes `variant`, as `Action.move(dir)` does.
pub fn constructor(class: &Class, variant: &Variant) -> Function {
    let path = format!("{}::{}", class.name, variant.name);
    Function {
        name: variant.name.to_snake_case(),
        docs: variant.docs.clone(),
        path: if variant.fields.is_empty() { format!("(|| {path})") } else { path },
        receiver: Receiver::None,
        parameters: variant.fields.clone(),
        result: Some(Type::named(&class.name)),
    }
}

/// The name of each parameter in Lua, where a range is two.
pub fn parameter_names(parameter: &Field) -> Vec<String> {
    if parameter.value.is("RangeInclusive") {
        vec!["least".into(), "most".into()]
    } else {
        vec![lua_name(&parameter.name)]
    }
}

/// A function's name, and a C function that checks its arguments, calls it and pushes its result.
fn entry(sdk: &Sdk, class: &Class, function: &Function) -> String {
    let is_method = function.receiver != Receiver::None;
    let own_type = &class.name;
    let mut statements = String::new();
    if is_method && !function.parameters.is_empty() {
        statements += &format!("call.check_receiver::<{own_type}>();\n");
    }
    let mut arguments = Vec::new();
    let mut names = Vec::new();
    for parameter in &function.parameters {
        let index = names.len() + 1 + usize::from(is_method);
        let (value, argument) = read_argument(sdk, &parameter.value, index);
        statements += &format!("let a{index} = {value};\n");
        arguments.push(argument);
        names.extend(parameter_names(parameter));
    }

    let arguments = arguments.join(", ");
    let path = &function.path;
    let mut call = format!("{path}({}{arguments})", if is_method { "this, " } else { "" });
    match &function.result {
        Some(Type::Iterator(_)) => call += ".collect::<Vec<_>>()",
        Some(result) if result.is("Stored") => {
            call = format!("std::convert::identity::<Stored>({call})")
        }
        _ => {}
    }
    let give = match &function.result {
        None => format!("{{ {call}; 0 }}"),
        Some(Type::Tuple(_)) => format!("give_both({call})"),
        Some(result) if result.is("Result") => format!("give_result({call})"),
        Some(_) => format!("give({call})"),
    };

    let body = match (function.receiver, class.form) {
        (Receiver::None, _) => give,
        _ if class.is_builder(function) => format!("call.build(|this: {own_type}| {call})"),
        (Receiver::Owned, Form::Handle) => {
            format!("call.with(1, |this: &{own_type}| {{ let this = *this; {give} }})")
        }
        (Receiver::Owned, _) => format!("{{ let this: {own_type} = call.get(1); {give} }}"),
        (Receiver::Shared, _) => format!("call.with(1, |this: &{own_type}| {give})"),
        (Receiver::Mutable, _) => format!("call.change(|this: &mut {own_type}| {give})"),
    };
    let name = lua_name(&function.name);
    format!(
        "({name:?}, {{ extern \"C\" fn run(_: *mut State) -> c_int {{
        let call = Call::begin(&Signature {{ class: {own_type:?}, name: {name:?}, is_method: {is_method}, parameters: &{names:?} }});
        {statements} {body} }} run }})"
    )
}

/// The expression that reads the argument at `index`, and the one that passes it on.
fn read_argument(sdk: &Sdk, value: &Type, index: usize) -> (String, String) {
    let get = |value: String| format!("call.get::<{value}>({index})");
    let is_handle = |value: &Type| {
        sdk.classes.get(&value.rust()).is_some_and(|class| class.form == Form::Handle)
    };
    match value {
        Type::Reference(inner) => match &**inner {
            Type::Slice(item) => (get(format!("Vec<{}>", item.rust())), format!("&a{index}")),
            inner if inner.is("str") || is_handle(inner) => {
                (get(value.rust()), format!("a{index}"))
            }
            inner => (get(inner.rust()), format!("&a{index}")),
        },
        Type::Callback(inputs, output) => {
            let parameters =
                joined(inputs.iter().enumerate(), |(n, input)| format!("p{n}: {}", input.rust()));
            let pushes: String =
                (0..inputs.len()).map(|n| format!("p{n}.push_value(); ")).collect();
            let output = output.as_ref().map_or("()".into(), |output| output.rust());
            (
                format!("call.callback({index})"),
                format!("|{parameters}| a{index}.call::<{output}>(|| {{ {pushes} }})"),
            )
        }
        _ if value.is("RangeInclusive") => {
            (format!("call.get::<i32>({index})..=call.get({})", index + 1), format!("a{index}"))
        }
        _ => (get(value.rust()), format!("a{index}")),
    }
}

/// Makes a struct, or an enum with fields, an object in Lua.
fn object(class: &Class) -> String {
    let name = &class.name;
    let mut arms = String::new();
    for field in &class.fields {
        arms += &format!("(this, {0:?}) => Some(&mut this.{0}),\n", field.name);
    }
    for variant in &class.variants {
        for field in &variant.fields {
            let slots = joined(&variant.fields, |other| {
                if other.name == field.name { "found".into() } else { "_".into() }
            });
            let pattern = if variant.has_named_fields {
                format!("{{ {}: found, .. }}", field.name)
            } else {
                format!("({slots})")
            };
            arms +=
                &format!("(Self::{} {pattern}, {:?}) => Some(found),\n", variant.name, field.name);
        }
    }
    let mut variants = String::new();
    for variant in &class.variants {
        variants += &format!(
            "Self::{} {{ .. }} => Some({:?}),\n",
            variant.name,
            variant.name.to_snake_case()
        );
    }

    let equals =
        if class.derives("PartialEq") { "other.downcast_ref() == Some(self)" } else { "false" };
    // No default would make sense for a field of one of these types.
    let required = class
        .fields
        .iter()
        .filter(|field| ["Id", "Pos", "ActorId"].iter().any(|name| field.value.is(name)));
    let required: Vec<&str> = required.map(|field| field.name.as_str()).collect();
    let mut others = String::new();
    if class.has_literal() {
        others +=
            &format!("if slot.is_table() {{ return Some(from_table(slot, &{required:?})); }}");
    }
    if class.is_made_from_text {
        others += "if let Some(text) = slot.as_str() { return Some(Ok(text.into())); }";
    }
    if name == "Subject" {
        others += "if let Some(subject) = subject_of(slot) { return Some(Ok(subject)); }";
    }
    format!(
        "impl Object for {name} {{
            fn class(&self) -> &'static Class {{ &{class} }}
            fn variant(&self) -> Option<&'static str> {{ match self {{ {variants} _ => None }} }}
            fn field(&mut self, name: &str) -> Option<&mut dyn AnyField> {{ match (self, name) {{ {arms} _ => None }} }}
            fn equals(&self, other: &dyn Any) -> bool {{ {equals} }}
        }}
        impl ObjectType for {name} {{
            const NAME: &str = {name:?};
            fn from_other(slot: Slot) -> Option<Converted<Self>> {{ {others} None }}
        }}
        object_conversions!({name});",
        class = static_name(class),
    )
}

/// Makes an enum with no fields a string in Lua.
fn names(class: &Class) -> String {
    let pairs = joined(&class.variants, |variant| {
        format!("({:?}, Self::{})", variant.name.to_snake_case(), variant.name)
    });
    format!("names!({}: {pairs});", class.name)
}
