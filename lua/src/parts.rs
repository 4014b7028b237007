//! The parts that a script makes, and the checks on them once its top level has run.

use crate::call::{Call, Signature, give};
use crate::convert::{FromLua, ToLua};
use crate::failure::{Problem, RUNNING_HOOK, definition_of, running_frames, suggest};
use crate::ffi::State;
use crate::glue::ROLES;
use crate::hooks::{EVENT_TOPICS, HOOK_TOPICS, sdk_part};
use crate::stack::{Kept, Kind, Slot, UPVALUE, push_function, push_table};
use crate::stored::Stored;
use shiver_sdk::abi::{Description, Part, ScriptFrame};
use shiver_sdk::{Id, Topic};
use std::cell::{Cell, RefCell};
use std::ffi::c_int;

const MAX_NAME_LENGTH: usize = 60;

/// A kind of part, such as `monster`.
pub struct RoleInfo {
    pub name: &'static str,
    pub hooks: &'static [HookInfo],
}

pub struct HookInfo {
    pub name: &'static str,
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub struct LuaPart {
    name: &'static str,
    role: &'static RoleInfo,
    in_sdk: Part,
    /// The table that the script has put its hooks in.
    pub table: Kept,
    /// The metatable of its `self`.
    pub metatable: Kept,
}

thread_local! {
    /// Each part, and where it was made.
    static PARTS: RefCell<Vec<(LuaPart, ScriptFrame)>> = const { RefCell::new(Vec::new()) };
    static RUNNING: Cell<Option<LuaPart>> = const { Cell::new(None) };
}

/// Adds `shiver.monster` and the like.
pub fn open(shiver: Slot) {
    for (index, role) in ROLES.iter().enumerate() {
        shiver.set_field(role.name, || {
            index.push_value();
            push_function(make_part, 1);
        });
    }
}

extern "C" fn make_part(_: *mut State) -> c_int {
    let role = &ROLES[usize::from_lua(UPVALUE).unwrap_or_default()];
    let signature =
        Signature { class: "shiver", name: role.name, is_method: false, parameters: &["name"] };
    let name: String = Call::begin(Box::leak(Box::new(signature))).get(1);
    if !RUNNING_HOOK.get().is_empty() {
        Problem::new("a hook makes a part").hint("make it at the top level of the script").fail();
    }
    let is_allowed =
        |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
    if name.is_empty() || name.len() > MAX_NAME_LENGTH || !name.bytes().all(is_allowed) {
        Problem::new(format!("`{name}` cannot be a part's name"))
            .hint("use up to 60 small letters, digits, `_` and `-`")
            .word(&name)
            .fail();
    }
    if let Some((_, place)) =
        PARTS.with_borrow(|parts| parts.iter().find(|(part, _)| part.name == name).cloned())
    {
        Problem::new(format!(
            "there is already a part called `{name}`, at {}:{}",
            place.file, place.line
        ))
        .hint("give one of them another name")
        .word(&name)
        .fail();
    }

    let table = push_table(0, 0);
    push_table(0, 1).set_field("__index", || {
        table.push_copy();
        push_function(inherit, 1);
    });
    let metatable = Kept::pop();
    table.push_copy();
    let name = name.leak();
    let part = LuaPart {
        name,
        role,
        in_sdk: sdk_part(role.name).named(name),
        table: Kept::pop(),
        metatable,
    };
    let place = running_frames().into_iter().next().unwrap_or_default();
    PARTS.with_borrow_mut(|parts| parts.push((part, place)));
    give(table)
}

/// Gives `self` what its part has. A table is copied into `self`, so that changes to it are saved.
extern "C" fn inherit(_: *mut State) -> c_int {
    let (memory, key) = (Slot(1), Slot(2));
    let value = UPVALUE.inherited_field(key.as_str().unwrap_or_default());
    if value.is_table()
        && let Ok(copy) = Stored::of(value, 0)
    {
        key.push_copy();
        copy.push_value();
        memory.set_pair();
        key.push_copy();
        return give(memory.look_up());
    }
    give(value)
}

/// Makes `id` the running part, and returns the SDK's part that passes its hooks on.
pub fn select(id: &Id) -> Part {
    let name = id.name();
    let found = PARTS.with_borrow(|parts| {
        parts.iter().map(|(part, _)| part).find(|part| part.name == name).copied()
    });
    RUNNING.set(found);
    running().in_sdk
}

pub fn running() -> LuaPart {
    RUNNING.get().unwrap_or_else(|| Problem::new("the script has no part of that name").fail())
}

pub fn names_in_running_part() -> Vec<String> {
    RUNNING.get().map(|part| part.table.push_value().names()).unwrap_or_default()
}

/// Checks every part, and describes them for the host.
pub fn finish() -> Description {
    let mut description = shiver_sdk::abi::describe(&[]);
    for (part, place) in PARTS.with_borrow(Clone::clone) {
        Slot(0).make_top();
        let table = part.table.push_value();
        check_hooks(&part, table, &place);
        let mut info = shiver_sdk::abi::describe(&[part.in_sdk]).parts.remove(0);
        info.topics = topics_of(&part, table, &place);
        description.parts.push(info);
    }
    description
}

fn has_hook(table: Slot, name: &str) -> bool {
    let has_one = table.inherited_field(name).kind() == Kind::Function;
    table.make_top();
    has_one
}

fn check_hooks(part: &LuaPart, table: Slot, place: &ScriptFrame) {
    let hooks = part.role.hooks.iter().map(|hook| hook.name);
    for name in table.names() {
        let value = table.field(&name);
        if name != "TOPICS" && strsim::osa_distance(&name.to_uppercase(), "TOPICS") <= 1 {
            Problem::new(format!("`{name}` has no effect"))
                .hint("did you mean `TOPICS`?")
                .at(place.clone())
                .fail();
        }
        if value.kind() == Kind::Function {
            let (definition, first_parameter) = definition_of(value);
            let is_hook = hooks.clone().any(|hook| hook == name);
            if !is_hook && looks_like_a_hook(&name) {
                Problem::unknown(
                    &format!("a part that `shiver.{}` makes", part.role.name),
                    "hook",
                    &name,
                    hooks,
                )
                .at(definition)
                .fail();
            }
            if is_hook && ["turn", "cx", "level", "old"].contains(&first_parameter.as_str()) {
                Problem::new(format!("the hook `{name}` has no `self`"))
                    .hint("write a colon before its name, and not a dot")
                    .word(&name)
                    .at(definition)
                    .fail();
            }
        }
        table.make_top();
    }

    let missing =
        part.role.hooks.iter().find(|hook| hook.is_required && !has_hook(table, hook.name));
    if let Some(hook) = missing {
        Problem::new(format!("`{}` needs the hook `{}`", part.name, hook.name))
            .hint(format!("add a function `{}` to the table that this returns", hook.name))
            .at(place.clone())
            .fail();
    }
    if !hooks.clone().any(|hook| has_hook(table, hook)) {
        Problem::new(format!("`{}` has no hook", part.name))
            .hint(suggest("", hooks))
            .at(place.clone())
            .fail();
    }
}

/// Whether a function of this name is meant for the host, and is not a helper of the script's own.
fn looks_like_a_hook(name: &str) -> bool {
    let mut all_hooks = ROLES.iter().flat_map(|role| role.hooks);
    name.starts_with("on_")
        || name.starts_with("before_")
        || all_hooks.any(|hook| strsim::osa_distance(&name.to_lowercase(), hook.name) <= 2)
}

/// Each hook brings its own topic, and `TOPICS` says which events and effects are wanted.
fn topics_of(part: &LuaPart, table: Slot, place: &ScriptFrame) -> Vec<Topic> {
    let refuse = |why: String| {
        Problem::new(format!("the `TOPICS` of `{}` {why}", part.name)).at(place.clone()).fail()
    };
    let mut topics = match Option::<Vec<Topic>>::from_lua(table.inherited_field("TOPICS")) {
        Ok(listed) => listed.unwrap_or_default(),
        Err(why) => refuse(why),
    };
    let mut heard = Vec::new();
    for &(hook, of_hook) in HOOK_TOPICS.iter().filter(|(hook, _)| has_hook(table, hook)) {
        heard.extend(of_hook);
        if !of_hook.iter().any(|topic| topics.contains(topic)) {
            topics.extend(if hook == "on_event" { EVENT_TOPICS } else { &of_hook[..1] });
        }
    }
    if let Some(index) = topics.iter().position(|topic| !heard.contains(topic)) {
        refuse(format!("has an entry {} that none of its hooks is for", index + 1));
    }
    if topics.contains(&Topic::Died) {
        topics.push(Topic::PlayerDied);
    }
    topics
}
