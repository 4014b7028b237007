//! Calls one hook of the running part, with its `self`.

use crate::convert::FromLua;
use crate::failure::{Problem, RUNNING_HOOK, definition_of};
use crate::stack::{Slot, call_function, push_table};
use crate::stored::Stored;
use crate::{handles, parts};

/// What becomes of the changes that a hook makes to `self`.
pub enum Memory<'a> {
    Kept(&'a mut Stored),
    /// The hook is only asked a question, so a change is an error.
    ReadOnly(&'a Stored),
    /// It starts empty, and lasts for the call.
    Scratch,
}

impl Memory<'_> {
    /// For the parts that remember nothing.
    pub const NONE: Self = Self::ReadOnly(&Stored::Nil);
}

/// A hook that has returned. Its arguments are still on the stack, from `Slot(1)` up.
pub struct Returned {
    hook: Slot,
    pub value: Slot,
}

impl Returned {
    pub fn result<T: FromLua>(&self) -> T {
        T::from_lua(self.value).unwrap_or_else(|why| {
            self.blame(Problem::new(format!("what `{}` returns {why}", RUNNING_HOOK.get())))
        })
    }

    /// An argument, as the hook has left it.
    pub fn argument<T: FromLua>(&self, index: i32) -> T {
        T::from_lua(Slot(index))
            .unwrap_or_else(|why| self.blame(Problem::new(format!("an argument {why}"))))
    }

    fn blame(&self, problem: Problem) -> ! {
        problem.word(RUNNING_HOOK.get()).at(definition_of(self.hook).0).fail()
    }

    fn memory_in(&self, table: Slot) -> Stored {
        match Stored::of_table(table, 0) {
            Ok(Stored::List(values)) if values.is_empty() => Stored::Nil,
            Ok(memory) => memory,
            Err(problem) => self.blame(Problem::new(problem.explain("self"))),
        }
    }
}

/// Calls the hook `name` with the arguments that `push_arguments` pushes, if the part has that hook.
pub fn call_hook(
    name: &'static str,
    memory: Memory,
    push_arguments: &mut dyn FnMut(),
) -> Option<Returned> {
    RUNNING_HOOK.set(name);
    Slot(0).make_top();
    push_arguments();
    let arguments = 1..=Slot::top().0;
    let part = parts::running();
    let part_table = part.table.push_value();
    let hook = part_table.inherited_field(name);
    if hook.is_nil() {
        handles::take_back();
        return None;
    }

    let own_table = push_self(match &memory {
        Memory::Kept(stored) => stored,
        Memory::ReadOnly(stored) => stored,
        Memory::Scratch => &Stored::Nil,
    });
    part.metatable.push_value();
    own_table.set_metatable();
    hook.push_copy();
    let returned = Returned { hook, value: Slot::top() };
    own_table.push_copy();
    for index in arguments {
        Slot(index).push_copy();
    }
    call_function(returned.value);
    handles::take_back();

    match memory {
        Memory::Kept(stored) => *stored = returned.memory_in(own_table),
        Memory::ReadOnly(stored) => {
            // Reading a table of the part's copies it into `self`, and that is no change.
            own_table.each_pair(|key, value| {
                let before = if let Stored::Map(pairs) = stored { &pairs[..] } else { &[] };
                let name = Stored::of(key, 0).unwrap_or_default();
                let old = before.iter().find(|(other, _)| *other == name).map(|(_, old)| old.clone());
                let old = old.or_else(|| Stored::of(part_table.inherited_field(&key.to_text()), 0).ok());
                if Stored::of(value, 0).ok() != old {
                    returned.blame(
                        Problem::new(format!("`{}` changes `self.{}`, which cannot last, since this hook only answers", RUNNING_HOOK.get(), key.to_text()))
                            .hint("use a local variable"),
                    );
                }
            });
        }
        Memory::Scratch => {}
    }
    Some(returned)
}

fn push_self(stored: &Stored) -> Slot {
    if *stored == Stored::Nil {
        return push_table(0, 0);
    }
    stored.push_copy();
    if !Slot::top().is_table() {
        Problem::new("the stored memory of this part is not a table")
            .hint("raise `state_version`, and add a `shiver.migration`")
            .fail();
    }
    Slot::top()
}
