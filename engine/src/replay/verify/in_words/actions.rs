//! The words for each action, and for each reason why one is refused.
//!
//! The SDK may add to both, so the compiler cannot check these lists. A test does.

use super::wording::{Wording, direction, quoted};
use crate::words::counted;
use shiver_sdk::{Action, Pos, Refusal, Way};

impl Wording<'_> {
    /// Words that can follow "to", such as "attack the rat #3".
    pub fn action(&self, action: &Action) -> String {
        match action {
            Action::Wait => "wait".into(),
            Action::Move(dir) => format!("move {}", direction(*dir)),
            Action::Attack(target) => format!("attack {}", self.target(*target)),
            Action::Stairs(Way::Down) => "go down the stairs".into(),
            Action::Stairs(Way::Up) => "go up the stairs".into(),
            Action::PickUp(item) => format!("pick up {}", self.item(*item)),
            Action::Drop(item) => format!("drop {}", self.item(*item)),
            Action::Equip(item) => format!("equip {}", self.item(*item)),
            Action::Unequip(item) => format!("take off {}", self.item(*item)),
            Action::Use(item, target) => self.use_on(&self.item(*item), *target),
            Action::Throw(item, target) => {
                format!("throw {} at {}", self.item(*item), self.aimed_cell(*target))
            }
            Action::Dig(dir) => format!("dig {}", direction(*dir)),
            Action::Ability(ability, target) => {
                self.use_on(&quoted(&self.world.defs.abilities.name(ability)), *target)
            }
            Action::Close(dir) => format!("close the door to the {}", direction(*dir)),
            Action::Talk(other) => format!("talk to {}", self.target(*other)),
            _ => "take an unknown action".into(),
        }
    }

    fn use_on(&self, thing: &str, target: Option<Pos>) -> String {
        match target {
            Some(pos) => format!("use {thing} on {}", self.aimed_cell(pos)),
            None => format!("use {thing}"),
        }
    }

    /// Words that can follow "because", such as "the way was blocked".
    pub fn refusal(&self, refusal: &Refusal) -> String {
        match refusal {
            Refusal::Blocked => "the way was blocked".into(),
            Refusal::Occupied(other) => format!("the cell was taken by {}", self.actor(*other)),
            Refusal::NoSuchActor => "nobody was there".into(),
            Refusal::NoSuchItem => "the item was not there".into(),
            Refusal::OutOfReach => "the target was out of reach".into(),
            Refusal::NeedsTarget => "that needs a target of another kind".into(),
            Refusal::Unable => "that was not possible".into(),
            Refusal::CoolingDown(turns) => {
                format!("that was not ready for another {}", counted(*turns, "turn"))
            }
            Refusal::CannotPay(stat) => {
                format!("that costs too much {}", self.world.defs.stats.name(stat))
            }
            Refusal::Full => "there was no room to carry more".into(),
            Refusal::Forbidden(reason) if reason.is_empty() => "a behaviour forbade it".into(),
            Refusal::Forbidden(reason) => {
                format!("a behaviour forbade it, saying {}", quoted(reason))
            }
            Refusal::NoStairs => "no stairs led that way".into(),
            Refusal::InEncounter => "an encounter was waiting for a choice".into(),
            Refusal::NoSuchOption => "that option was not on offer".into(),
            _ => "of an unknown rule".into(),
        }
    }
}
