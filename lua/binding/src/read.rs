//! Reads the model of the SDK from its source files.

use crate::exceptions::{FORMS, LEFT_OUT};
use crate::macros::ChoiceSource;
use crate::model::{Class, Field, Form, Function, Hook, Receiver, Role, Sdk, Variant};
use crate::types::{Direction, Type, TypeReader, last_segment};
use heck::ToUpperCamelCase;
use std::path::{Path, PathBuf};
use syn::{Attribute, FnArg, ImplItem, Item, Meta, Pat, Signature, TraitItem, Visibility};

/// Where the SDK's public items are.
const SDK_SOURCES: [&str; 6] =
    ["dice.rs", "standard.rs", "geometry", "hooks", "rules", "vocabulary"];
/// The functions that are written for Lua alone. Each of its modules adds to the class of its name.
const EXTRAS_FILE: &str = "lua/src/extras.rs";
/// Where the interpreter passes each hook on to Lua.
const HOOKS_FILE: &str = "lua/src/hooks.rs";
/// The traits that a part can implement.
const ROLES: [&str; 7] =
    ["Monster", "Behaviour", "Encounter", "Generator", "Rules", "Migration", "Bot"];

type Result<T> = std::result::Result<T, String>;

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

/// All the files that the binding is derived from, in the repository at `root`.
pub fn source_files(root: &Path) -> std::io::Result<Vec<SourceFile>> {
    let mut paths = Vec::new();
    for path in SDK_SOURCES.map(|name| root.join("sdk/src").join(name)) {
        if path.is_file() {
            paths.push(path);
            continue;
        }
        for entry in path.read_dir()? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    paths.sort();
    paths.extend([root.join(EXTRAS_FILE), root.join(HOOKS_FILE)]);
    paths
        .into_iter()
        .map(|path| Ok(SourceFile { text: std::fs::read_to_string(&path)?, path }))
        .collect()
}

pub fn read_sdk(files: &[SourceFile]) -> Result<Sdk> {
    let mut parsed = Vec::new();
    for file in files.iter().filter(|file| !file.path.ends_with(HOOKS_FILE)) {
        let syntax = syn::parse_file(&file.text)
            .map_err(|error| format!("{}: {error}", file.path.display()))?;
        parsed.push((&file.path, syntax.items));
    }

    let mut sdk = Sdk::default();
    for (_, items) in &parsed {
        for item in items {
            sdk.classes.extend(read_class(item)?.map(|class| (class.name.clone(), class)));
        }
    }
    set_forms(&mut sdk);
    for (path, items) in &parsed {
        for item in items {
            read_functions(&mut sdk, item, path)?;
        }
    }
    sdk.roles.sort_by_key(|role| ROLES.iter().position(|name| *name == role.name));

    check_types(&sdk)?;
    let forwarded =
        files.iter().find(|file| file.path.ends_with(HOOKS_FILE)).map_or("", |file| &file.text);
    for hook in sdk.roles.iter().flat_map(|role| &role.hooks) {
        let name = &hook.function.name;
        if !forwarded.contains(&format!("fn {name}(")) {
            return Err(format!("{HOOKS_FILE} does not pass the hook `{name}` on to Lua"));
        }
    }
    for topic in sdk.classes.get("Topic").iter().flat_map(|class| &class.variants) {
        if !forwarded.contains(&format!("Topic::{}", topic.name)) {
            return Err(format!(
                "{HOOKS_FILE} does not say which hook `Topic::{}` is for",
                topic.name
            ));
        }
    }
    Ok(sdk)
}

fn set_forms(sdk: &mut Sdk) {
    for (name, form) in [("geometry", Form::Module), ("standard", Form::Module)].iter().chain(FORMS)
    {
        let class = sdk.classes.entry((*name).into()).or_default();
        class.name = (*name).into();
        class.form = *form;
        class.variants.clear();
        class.fields.clear();
    }
}

/// The type that `item` declares, if it is a public one.
fn read_class(item: &Item) -> Result<Option<Class>> {
    match item {
        Item::Struct(source) if is_public(&source.vis, &source.attrs) => {
            read_struct(source).map(Some)
        }
        Item::Enum(source) if is_public(&source.vis, &source.attrs) => {
            let mut class = new_class(&source.ident, &source.attrs, Form::Names);
            for variant in &source.variants {
                let name = variant.ident.to_string();
                class.variants.push(Variant {
                    name,
                    docs: docs(&variant.attrs),
                    fields: Vec::new(),
                    has_named_fields: false,
                });
            }
            Ok(Some(class))
        }
        Item::Macro(call) => {
            let mut class = match last_segment(&call.mac.path).ident.to_string().as_str() {
                "record" => {
                    read_struct(&call.mac.parse_body().map_err(|error| error.to_string())?)?
                }
                "choice" | "open_choice" => {
                    read_choice(&call.mac.parse_body().map_err(|error| error.to_string())?)?
                }
                _ => return Ok(None),
            };
            class.derives.extend(["Default".into(), "PartialEq".into()]);
            Ok(Some(class))
        }
        _ => Ok(None),
    }
}

fn new_class(name: &syn::Ident, attributes: &[Attribute], form: Form) -> Class {
    let mut derives = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        _ = attribute.parse_nested_meta(|derived| {
            derives.push(last_segment(&derived.path).ident.to_string());
            Ok(())
        });
    }
    Class { name: name.to_string(), docs: docs(attributes), form, derives, ..Class::default() }
}

fn read_struct(source: &syn::ItemStruct) -> Result<Class> {
    let mut class = new_class(&source.ident, &source.attrs, Form::Record);
    let public = source.fields.iter().filter(|field| is_public(&field.vis, &field.attrs));
    class.fields = read_fields(&class.name, public)?;
    Ok(class)
}

fn read_choice(source: &ChoiceSource) -> Result<Class> {
    let has_fields = source.variants.iter().any(|variant| !variant.fields.is_empty());
    let mut class = new_class(
        &source.name,
        &source.attributes,
        if has_fields { Form::Choice } else { Form::Names },
    );
    for variant in &source.variants {
        class.variants.push(Variant {
            name: variant.name.to_string(),
            docs: docs(&variant.attributes),
            fields: read_fields(&class.name, &variant.fields)?,
            has_named_fields: variant.has_named_fields,
        });
    }
    Ok(class)
}

fn read_fields<'a>(
    owner: &str,
    sources: impl IntoIterator<Item = &'a syn::Field>,
) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    for source in sources {
        let Some(name) = &source.ident else { continue };
        let value = TypeReader { owner }
            .read(&source.ty)
            .map_err(|why| format!("{owner}::{name}: {why}"))?;
        fields.push(Field { name: name.to_string(), docs: docs(&source.attrs), value });
    }
    Ok(fields)
}

/// Adds the functions, constants or hooks in `item`, which is in the file at `path`.
fn read_functions(sdk: &mut Sdk, item: &Item, path: &Path) -> Result<()> {
    match item {
        Item::Impl(block) => read_impl(sdk, block)?,
        Item::Trait(source) if ROLES.iter().any(|role| source.ident == role) => {
            sdk.roles.push(read_role(source)?)
        }
        Item::Fn(source) if is_public(&source.vis, &source.attrs) => {
            let module = if path.ends_with("standard.rs") { "standard" } else { "geometry" };
            let function = read_function(module, &source.sig, &source.attrs)?;
            sdk.classes.entry(module.into()).or_default().functions.push(function);
        }
        Item::Mod(module) if path.ends_with(EXTRAS_FILE) => read_extras(sdk, module)?,
        _ => {}
    }
    Ok(())
}

fn read_impl(sdk: &mut Sdk, block: &syn::ItemImpl) -> Result<()> {
    let syn::Type::Path(self_type) = &*block.self_ty else { return Ok(()) };
    let owner = last_segment(&self_type.path).ident.to_string();
    let Some(class) = sdk.classes.get_mut(&owner) else { return Ok(()) };
    let reader = TypeReader { owner: &owner };
    if let Some((_, path, _)) = &block.trait_ {
        let implemented =
            reader.read(&syn::Type::Path(syn::TypePath { qself: None, path: path.clone() }));
        class.is_made_from_text |=
            implemented.is_ok_and(|implemented| implemented.rust() == "From<&str>");
        return Ok(());
    }

    for item in &block.items {
        match item {
            ImplItem::Const(source) if is_public(&source.vis, &source.attrs) => {
                let value = reader.read(&source.ty)?;
                class.constants.push(Field {
                    name: source.ident.to_string(),
                    docs: docs(&source.attrs),
                    value,
                });
            }
            ImplItem::Fn(source) if is_public(&source.vis, &source.attrs) => {
                let function = read_function(&owner, &source.sig, &source.attrs)?;
                // A name cannot be both a field and a method in Lua, so there the field is assigned.
                let is_field = class.field_names().contains(&function.name.as_str());
                if !is_field && LEFT_OUT.iter().all(|(path, _)| *path != function.path) {
                    class.functions.push(function);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A function there takes the place of the SDK's own of that name. Its receiver is called `this`.
fn read_extras(sdk: &mut Sdk, module: &syn::ItemMod) -> Result<()> {
    let owner = module.ident.to_string().to_upper_camel_case();
    let class = sdk.classes.get_mut(&owner).ok_or(format!("the SDK has no `{owner}`"))?;
    for item in module.content.iter().flat_map(|(_, items)| items) {
        let Item::Fn(source) = item else { continue };
        if !is_public(&source.vis, &source.attrs) {
            continue;
        }
        let mut function = read_function(&owner, &source.sig, &source.attrs)?;
        function.path = format!("crate::extras::{}::{}", module.ident, function.name);
        if let Some(FnArg::Typed(first)) = source.sig.inputs.first()
            && function.parameters[0].name == "this"
        {
            let is_mutable =
                matches!(&*first.ty, syn::Type::Reference(to) if to.mutability.is_some());
            function.receiver = if is_mutable { Receiver::Mutable } else { Receiver::Shared };
            function.parameters.remove(0);
        }
        class.functions.retain(|other| other.name != function.name);
        class.functions.push(function);
    }
    Ok(())
}

fn read_role(source: &syn::ItemTrait) -> Result<Role> {
    let name = source.ident.to_string();
    let mut hooks = Vec::new();
    for item in &source.items {
        if let TraitItem::Fn(hook) = item {
            let function = read_function(&name, &hook.sig, &hook.attrs)?;
            hooks.push(Hook { function, is_required: hook.default.is_none() });
        }
    }
    Ok(Role { name, docs: docs(&source.attrs), hooks })
}

fn read_function(owner: &str, signature: &Signature, attributes: &[Attribute]) -> Result<Function> {
    let reader = TypeReader { owner };
    let name = signature.ident.to_string();
    let path = format!("{owner}::{name}");
    let in_function = |why| format!("{path}: {why}");
    let mut receiver = Receiver::None;
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        match input {
            FnArg::Receiver(source) if source.reference.is_none() => receiver = Receiver::Owned,
            FnArg::Receiver(source) if source.mutability.is_some() => receiver = Receiver::Mutable,
            FnArg::Receiver(_) => receiver = Receiver::Shared,
            FnArg::Typed(source) => {
                let Pat::Ident(pattern) = &*source.pat else {
                    return Err(in_function("a parameter has no name".into()));
                };
                let value = reader.read(&source.ty).map_err(in_function)?;
                parameters.push(Field {
                    name: pattern.ident.to_string(),
                    docs: String::new(),
                    value,
                });
            }
        }
    }
    let result = reader.read_result(&signature.output).map_err(in_function)?;
    Ok(Function { name, docs: docs(attributes), path, receiver, parameters, result })
}

/// Fails if any function or field has a type that Lua cannot hold.
fn check_types(sdk: &Sdk) -> Result<()> {
    let check = |place: &str, value: &Type| {
        value.lua(sdk, Direction::Got).map_err(|why| format!("{place}: {why}"))
    };
    let hooks = sdk.roles.iter().flat_map(|role| &role.hooks).map(|hook| &hook.function);
    for function in sdk.classes.values().flat_map(|class| &class.functions).chain(hooks) {
        for value in
            function.parameters.iter().map(|parameter| &parameter.value).chain(&function.result)
        {
            check(&function.path, value)?;
        }
    }
    for class in sdk.classes.values() {
        let of_variants = class.variants.iter().flat_map(|variant| &variant.fields);
        for field in class.fields.iter().chain(&class.constants).chain(of_variants) {
            check(&format!("{}::{}", class.name, field.name), &field.value)?;
        }
    }
    Ok(())
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    let hides = |attribute: &Attribute| {
        attribute.path().is_ident("doc") && matches!(attribute.meta, Meta::List(_))
    };
    matches!(visibility, Visibility::Public(_)) && !attributes.iter().any(hides)
}

/// A doc comment as one line, up to its first example or heading, with its links as plain words.
fn docs(attributes: &[Attribute]) -> String {
    let mut lines = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        if let Meta::NameValue(pair) = &attribute.meta
            && let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = &pair.value
        {
            lines.push(line.value().trim().to_owned());
        }
    }
    let prose = lines.iter().take_while(|line| !line.starts_with("```") && !line.starts_with('#'));
    let mut text = prose.filter(|line| !line.is_empty()).cloned().collect::<Vec<_>>().join(" ");
    while let Some((before, after)) = text.split_once("](") {
        let (start, words) = before.rsplit_once('[').unwrap_or(("", before));
        text = format!("{start}{words}{}", after.split_once(')').map_or("", |(_, rest)| rest));
    }
    text.replace("[`", "`").replace("`]", "`")
}
