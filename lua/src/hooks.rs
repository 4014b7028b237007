//! One part of the SDK's for each role, which passes every hook on to the running Lua part.

use crate::convert::ToLua;
use crate::failure::Problem;
use crate::hook_call::{Memory, Returned, call_hook};
use crate::object::object_as;
use crate::stack::Kind;
use crate::stored::Stored;
use shiver_sdk::abi::probes::*;
use shiver_sdk::abi::{Part, Probe};
use shiver_sdk::prelude::*;

/// The topics of events.
#[rustfmt::skip]
pub const EVENT_TOPICS: &[Topic] = &[
    Topic::Moved, Topic::Attacked, Topic::Damaged, Topic::Died, Topic::Spawned, Topic::Arrived,
    Topic::ItemMoved, Topic::Equipped, Topic::Landed, Topic::Status, Topic::StatChanged,
    Topic::TileChanged, Topic::Signal, Topic::Used, Topic::Chose, Topic::PlayerDied, Topic::Ended,
    Topic::Stranded,
];

/// The topics that each hook can be called for. Unless it is `on_event`, the first is its default.
pub const HOOK_TOPICS: &[(&str, &[Topic])] = &[
    ("on_event", EVENT_TOPICS),
    ("on_turn_end", &[Topic::TurnEnd]),
    ("before_action", &[Topic::Action]),
    ("before_effect", &[Topic::Effect, Topic::Dealing]),
    ("on_use", &[Topic::Use]),
    ("on_field_turn", &[Topic::Field]),
    ("before_death", &[Topic::Death]),
    ("on_look", &[Topic::Look]),
    ("attack_table", &[Topic::AttackTable]),
    ("action_time", &[Topic::ActionTime]),
    ("notice_chance", &[Topic::NoticeChance]),
    ("on_kill", &[Topic::Kill]),
];

pub fn sdk_part(role: &str) -> Part {
    match role {
        "monster" => Probe::<LuaMonster>::PART,
        "behaviour" => Probe::<LuaBehaviour>::PART,
        "encounter" => Probe::<LuaEncounter>::PART,
        "generator" => Probe::<LuaGenerator>::PART,
        "rules" => Probe::<LuaRules>::PART,
        "migration" => Probe::<LuaMigration>::PART,
        _ => Probe::<LuaBot>::PART,
    }
}

/// Calls a hook with these arguments.
macro_rules! call {
    ($name:literal, $memory:expr, $($argument:expr),*) => {
        call_hook($name, $memory, &mut || { $($argument.push_value();)* })
    };
}

/// What a hook returned, unless it returned nothing or is not there.
fn answer<T: crate::convert::FromLua>(returned: Option<Returned>) -> Option<T> {
    returned?.result()
}

fn verdict(returned: Option<&Returned>) -> Verdict {
    // `return false` is most likely meant as a refusal, and must not pass for allowing.
    let returned = returned.filter(|returned| returned.value.kind() != Kind::Nil);
    returned.map_or(Verdict::Allow, Returned::result)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct LuaMonster(Stored);

impl Monster for LuaMonster {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        answer(call!("on_monster_turn", Memory::Kept(&mut self.0), &*turn)).unwrap_or(Action::Wait)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct LuaBehaviour(Stored);

impl Behaviour for LuaBehaviour {
    /// `parts.rs` tells the host each Lua part's own.
    const TOPICS: &[Topic] = &[];

    fn on_turn_end(&mut self, cx: &mut Context) {
        call!("on_turn_end", Memory::Kept(&mut self.0), &*cx);
    }

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        call!("on_event", Memory::Kept(&mut self.0), &*cx, event);
    }

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        let Some(returned) =
            call!("before_action", Memory::Kept(&mut self.0), &*cx, actor, &*action)
        else {
            return Verdict::Allow;
        };
        if let Some(other) = object_as(returned.value, Action::clone) {
            *action = other;
            return Verdict::Allow;
        }
        *action = returned.argument(3);
        verdict(Some(&returned))
    }

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        let returned = call!("before_effect", Memory::Kept(&mut self.0), &*cx, &*effect);
        if let Some(returned) = &returned {
            *effect = returned.argument(2);
        }
        verdict(returned.as_ref())
    }

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        verdict(call!("on_use", Memory::Kept(&mut self.0), &*cx, usage).as_ref())
    }

    fn on_field_turn(&mut self, cx: &mut Context, field: &mut Field) {
        call!("on_field_turn", Memory::Kept(&mut self.0), &*cx, &mut *field);
    }

    fn before_death(&mut self, cx: &mut Context, death: &Death) -> Verdict {
        verdict(call!("before_death", Memory::Kept(&mut self.0), &*cx, death).as_ref())
    }

    fn on_look(&self, cx: &Context, pos: Pos) -> Vec<Text> {
        answer(call!("on_look", Memory::ReadOnly(&self.0), cx, pos)).unwrap_or_default()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct LuaEncounter(Stored);

fn step(name: &str, returned: Option<Returned>) -> Step<Stored> {
    match returned {
        Some(returned) => returned.result(),
        None => Problem::new(format!("this encounter needs the hook `{name}`")).fail(),
    }
}

impl Encounter for LuaEncounter {
    type Choice = Stored;

    fn is_available(&self, cx: &Context) -> bool {
        call!("is_available", Memory::ReadOnly(&self.0), cx)
            .is_none_or(|returned| returned.result())
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Stored> {
        step("on_start", call!("on_start", Memory::Kept(&mut self.0), &*cx))
    }

    fn on_choice(&mut self, cx: &mut Context, choice: Stored) -> Step<Stored> {
        step("on_choice", call!("on_choice", Memory::Kept(&mut self.0), &*cx, &choice))
    }

    fn on_answer(&mut self, cx: &mut Context, choice: Stored, answer: Input) -> Step<Stored> {
        step("on_answer", call!("on_answer", Memory::Kept(&mut self.0), &*cx, &choice, &answer))
    }
}

#[derive(Default)]
struct LuaGenerator;

impl Generator for LuaGenerator {
    fn on_generate_level(&mut self, level: &mut Level) {
        call!("on_generate_level", Memory::Scratch, &mut *level);
    }
}

#[derive(Default)]
struct LuaMigration;

impl Migration for LuaMigration {
    fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String> {
        call!("on_migrate", Memory::Scratch, &mut *old);
        Ok(())
    }
}

/// A rule that returns nothing leaves the answer to the standard one.
struct LuaRules;

impl Rules for LuaRules {
    /// `parts.rs` tells the host each Lua part's own.
    const TOPICS: &[Topic] = &[];

    fn attack_table(cx: &Context, attack: &Attack) -> AttackTable {
        answer(call!("attack_table", Memory::NONE, cx, attack))
            .unwrap_or_else(|| standard::attack_table(cx, attack))
    }

    fn action_time(cx: &Context, effort: &Effort) -> u32 {
        answer(call!("action_time", Memory::NONE, cx, effort))
            .unwrap_or_else(|| standard::action_time(cx, effort))
    }

    fn notice_chance(cx: &Context, notice: &Notice) -> i32 {
        answer(call!("notice_chance", Memory::NONE, cx, notice))
            .unwrap_or_else(|| standard::notice_chance(cx, notice))
    }

    fn on_kill(cx: &Context, death: &Death) {
        call!("on_kill", Memory::NONE, cx, death);
    }
}

struct LuaBot;

impl Bot for LuaBot {
    fn on_bot_turn(turn: &Turn) -> Action {
        answer(call!("on_bot_turn", Memory::NONE, turn)).unwrap_or(Action::Wait)
    }

    fn on_bot_choice(cx: &Context, encounter: &Id, options: &[Id]) -> Option<Id> {
        answer(call!("on_bot_choice", Memory::NONE, cx, encounter, options))
    }

    fn on_bot_answer(
        cx: &Context,
        encounter: &Id,
        option: &Id,
        question: &Question,
    ) -> Option<Input> {
        answer(call!("on_bot_answer", Memory::NONE, cx, encounter, option, question))
    }
}
