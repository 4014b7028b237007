//! Choosing a target, and the best thing to do to it.

use super::Tactics;
use crate::knock::{Ground, flight};
use crate::levels::is_corridor;
use shiver_sdk::prelude::*;

/// Those that are dealt with first, and those that come to the player if they are waited for.
const URGENT: [&str; 4] = ["bellringer", "bonecaller", "harpooner", "magpie"];
const COMERS: [&str; 5] = ["core:skeleton", "hound", "ooze", "risen", "brute"];

fn is_any(actor: &Actor, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| actor.kind.is(kind))
}

impl Tactics<'_> {
    pub fn fight(&self) -> Option<Action> {
        self.enemies.first()?;
        let plans = [
            Self::shove,
            Self::brace,
            Self::throw_flask,
            Self::take_a_lens,
            Self::strike,
            Self::throw_missile,
            Self::close_in,
        ];
        plans.into_iter().find_map(|plan| plan(self))
    }

    /// Shoves whoever would go over an edge or onto coals, or be stunned to some purpose.
    fn shove(&self) -> Option<Action> {
        let beside =
            || self.enemies.iter().filter(|it| self.distance(it) == 1 && !it.has_tag("boss"));
        let has_dagger = self.carried("dagger").is_some_and(|dagger| dagger.equipped);
        let is_worth_it = |enemy: &&Actor| {
            let Some(dir) = self.turn.pos().direction_to(enemy.pos) else { return false };
            let is_fresh = !enemy.asleep && !enemy.has_status("core:stunned") && enemy.hp > 5;
            match flight(self.turn, enemy, dir, 2) {
                (_, Ground::Drop) => true,
                (0, Ground::Wall) => {
                    is_fresh
                        && (has_dagger || is_any(enemy, &["crab", "brute"]) || self.has("bully"))
                }
                _ => {
                    enemy.kind.is("puffer")
                        || (is_fresh
                            && self.turn.tile(enemy.pos + dir + dir).is_some_and(|it| it.hazard))
                }
            }
        };
        let whirl = || (beside().count() >= 3).then(|| self.ability("whirl", None))?;
        whirl().or_else(|| self.ability("shove", Some(beside().find(is_worth_it)?.pos)))
    }

    /// Spends a charm or a coffee on a fight that is worth it.
    fn brace(&self) -> Option<Action> {
        let is_dire = self.threats(2).any(|it| it.has_tag("boss"))
            || (self.threats(2).count() >= 3 && self.turn.me().health_percent() < 70);
        let unspent = [("caul", "core:shielded"), ("coffee", "core:hasted")]
            .into_iter()
            .filter(|(_, status)| is_dire && !self.has(status));
        unspent.into_iter().find_map(|(item, _)| self.using(item, None))
    }

    fn has_line_to(&self, enemy: &Actor) -> bool {
        self.turn.line_of_fire(self.turn.pos(), enemy.pos).last() == Some(&enemy.pos)
    }

    fn throwing(&self, kinds: &[&str], enemy: &Actor) -> Option<Action> {
        let item = kinds.iter().find_map(|kind| self.carried(kind))?;
        self.allowed(Action::Throw(item.id, enemy.pos)).filter(|_| self.has_line_to(enemy))
    }

    /// Burns or gasses a crowd, or whoever stands in oil.
    fn throw_flask(&self) -> Option<Action> {
        self.enemies.iter().filter(|it| self.distance(it) >= 3).find_map(|enemy| {
            let caught: i32 = self
                .enemies
                .iter()
                .filter(|it| it.pos.distance(enemy.pos) <= 1)
                .map(|it| it.hp)
                .sum();
            let has_tag = |pos, tag| self.turn.tile(pos).is_some_and(|tile| tile.has_tag(tag));
            let would_burn = !has_tag(enemy.pos, "wet")
                && !has_tag(self.turn.pos(), "flammable")
                && !enemy.has_status("core:burning");
            let is_crowd = caught >= if has_tag(enemy.pos, "volatile") { 12 } else { 20 };
            let would_choke = !enemy.has_tag("undead")
                && !enemy.has_tag("breathless")
                && self.distance(enemy) >= 5;
            let fire =
                (is_crowd && would_burn).then(|| self.throwing(&["fire_flask"], enemy)).flatten();
            fire.or_else(|| {
                (is_crowd && would_choke && !enemy.has_status("core:poisoned"))
                    .then(|| self.throwing(&["bladder"], enemy))?
            })
        })
    }

    /// Against the Keeper it fights from a lens, while there is one.
    fn take_a_lens(&self) -> Option<Action> {
        self.threats(40).find(|it| it.has_tag("boss")).filter(|_| !self.is_on_lens())?;
        let lenses = self.turn.tiles(Find::tag("lens").near(self.turn.pos(), 40));
        let free = lenses.into_iter().find(|&pos| !self.turn.free_cells(pos, 0).is_empty())?;
        let step = self.step_to(free)?;
        Some(if self.turn.pos().distance(free) == 1 { step } else { self.carefully(step) })
    }

    fn strike(&self) -> Option<Action> {
        let in_reach = self.enemies.iter().filter(|it| self.turn.can_reach(it));
        let target = in_reach
            .min_by_key(|it| (!it.has_status("core:stunned"), it.kind.is("crab"), it.hp))?;
        let is_cutting = self.pack.iter().any(|it| {
            it.equipped && ["dagger", "cutlass", "spear", "axe"].iter().any(|kind| it.kind.is(kind))
        });
        let stone = (is_cutting && target.kind.is("ooze") && target.hp > 8)
            .then(|| self.throwing(&["cobble", "bottle"], target));
        stone.flatten().or(Some(Action::Attack(target.id)))
    }

    fn throw_missile(&self) -> Option<Action> {
        let mut targets: Vec<&Actor> = self.enemies.iter().filter(|it| !it.asleep).collect();
        targets.sort_by_key(|it| !(it.kind.is("puffer") || is_any(it, &URGENT)));
        // What lands in the water may wash up on the far side.
        targets.retain(|it| !it.kind.is("eel") && self.distance(it) <= 5);
        targets.into_iter().find_map(|it| {
            self.throwing(&["harpoon", "bottle", "cobble"][usize::from(it.kind.is("ooze"))..], it)
        })
    }

    /// With no memory, it could chase for ever what it keeps losing sight of. So the turn's number
    /// gives it spells of patience, of pursuit, and of minding its own business.
    fn close_in(&self) -> Option<Action> {
        let spell = self.turn.turn_number() % 60;
        let is_boss = |it: &&Actor| it.has_tag("boss");
        if self.is_on_lens() && self.threats(40).any(|it| is_boss(&it)) {
            return Some(Action::Wait);
        }
        let is_hurried = self.has("flood_warning") || self.has("drowning") || spell >= 45;
        let is_quarry =
            |it: &&Actor| is_boss(it) || !(is_hurried || is_any(it, &["eel", "magpie", "puffer"]));
        let target = self
            .enemies
            .iter()
            .filter(is_quarry)
            .min_by_key(|it| self.distance(it) - if is_any(it, &URGENT) { 3 } else { 0 })?;
        let coming = self.threats(6).filter(|it| is_any(it, &COMERS)).count();
        if coming > 0 && !is_any(target, &URGENT) && !is_boss(&target) && spell % 15 < 11 {
            let hold = (coming > 1).then(|| self.fall_back()).flatten();
            if hold.is_some() || self.distance(target) == 2 {
                return hold.or(Some(Action::Wait));
            }
        }
        let step = self.step_to(target.pos)?;
        let rush = if let (Action::Move(dir), true) =
            (&step, is_any(target, &URGENT) && self.distance(target) >= 4)
        {
            self.dash(*dir)
        } else {
            None
        };
        Some(rush.unwrap_or_else(|| self.carefully(step)))
    }

    /// Makes for a corridor that it can reach first, and waits there.
    fn fall_back(&self) -> Option<Action> {
        let (turn, here) = (self.turn, self.turn.pos());
        if is_corridor(turn, here) {
            return Some(Action::Wait);
        }
        let is_ours =
            |pos: Pos| self.threats(8).all(|it| it.pos.distance(pos) > here.distance(pos));
        let mut cells = turn.free_cells(here, 4).into_iter();
        self.step_to(cells.find(|&pos| {
            is_ours(pos)
                && is_corridor(turn, pos)
                && self.is_safe(pos)
                && turn.line_of_sight(here, pos)
        })?)
    }
}
