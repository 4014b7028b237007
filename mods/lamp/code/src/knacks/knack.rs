//! Carries out a knack, once its moment has come.

use crate::knockback::knock_back;
use crate::monsters::actors_on;
use crate::owner::{own_definition, text_of};
use crate::terrain::tile_has_tag;
use crate::whetstones::honing_of_own_item;
use shiver_sdk::geometry::line;
use shiver_sdk::prelude::*;

// What each whetstone adds to a knack that has any.
const HONED_POINTS: i32 = 2;
const HONED_CHANCE: i32 = 10;

/// What the player's fire does to someone too wet to burn, so that a flooded floor disarms nobody.
const STEAM_DAMAGE: i32 = 4;

/// The knack of the perk, item or monster whose behaviour is running.
pub struct Knack {
    definition: Definition,
    honing: i32,
}

impl Knack {
    pub fn own(cx: &Context) -> Self {
        Self { definition: own_definition(cx), honing: honing_of_own_item(cx) }
    }

    pub fn is_for(&self, moment: &str) -> bool {
        self.definition.property("when").text() == moment
    }

    /// Has `user` perform it on `targets`, or on the cells that it `covers` in their place.
    pub fn perform(&self, cx: &Context, user: &Actor, targets: &[Pos]) {
        if !cx.dice().chance(self.number("chance") + HONED_CHANCE * self.honing) {
            return;
        }
        if let Some(line) = self.text("core:says") {
            cx.say(Message::new(line).if_seen(user.pos));
        }
        let cells = self.cells_covered(user.pos, targets);
        // What is aimed hits whoever is there. What spreads of itself spares the user's friends.
        let spares_friends = self.text("covers").is_some();
        for victim in actors_on(cx, &cells) {
            if victim.id != user.id && (victim.is_enemy() || !spares_friends) {
                self.afflict(cx, user, &victim);
            }
        }
        self.change_ground(cx, cells);
        self.reward(cx, user);
    }

    fn cells_covered(&self, user: Pos, targets: &[Pos]) -> Vec<Pos> {
        let target = targets.first().copied().unwrap_or(user);
        match self.text("covers") {
            Some("around") => target.neighbours().to_vec(),
            Some("beside") => user.neighbours().to_vec(),
            Some("trail") => line(user, target, |_| false),
            _ => targets.to_vec(),
        }
    }

    fn afflict(&self, cx: &Context, user: &Actor, victim: &Actor) {
        let is_wet = || victim.has_status("core:wet") || tile_has_tag(cx, victim.pos, "wet");
        match self.text("inflicts") {
            Some("core:burning") if user.id == ActorId::PLAYER && is_wet() => {
                cx.say(Message::new("Steam scalds {it}.").with("it", victim).if_seen(victim.pos));
                cx.damage_from(victim.id, STEAM_DAMAGE, None, DamageSource::Ability, Some(user.id));
            }
            Some(status) => cx.add_status(victim.id, status, self.turns()),
            None => {}
        }
        if let Some(damage) = self.points("harms") {
            cx.damage_from(victim.id, damage, None, DamageSource::Ability, Some(user.id));
        }
        if let distance @ 1.. = self.number("hurls")
            && let Some(dir) = user.pos.direction_to(victim.pos)
        {
            knock_back(cx, user.id, victim, dir, distance);
        }
    }

    fn change_ground(&self, cx: &Context, cells: Vec<Pos>) {
        if let Some(tile) = self.text("core:paves") {
            for &pos in &cells {
                if tile_has_tag(cx, pos, "ground") {
                    cx.set_tile(pos, tile);
                }
            }
        }
        if let Some(field) = self.text("core:spills") {
            cx.set_field(field, cells, self.number("core:strength").clamp(1, 255) as u8);
        }
    }

    fn reward(&self, cx: &Context, user: &Actor) {
        if let Some(healing) = self.points("mends") {
            cx.heal(user.id, healing);
        }
        if let Some(status) = self.text("boon") {
            cx.add_status(user.id, status, self.turns());
        }
        if let range @ 1.. = self.number("rings") {
            cx.noise(user.pos, range, "bell");
        }
    }

    /// A whetstone lengthens what a charm does, and nothing else: a weapon that stunned for long
    /// would never be answered.
    fn turns(&self) -> u32 {
        let honed = if self.definition.has_tag("trinket") { self.honing } else { 0 };
        (self.number("turns") + honed).unsigned_abs()
    }

    /// A number of hit points with the honing added, if the knack has any.
    fn points(&self, property: &str) -> Option<i32> {
        let points = self.number(property);
        if points > 0 { Some(points + HONED_POINTS * self.honing) } else { None }
    }

    fn number(&self, property: &str) -> i32 {
        self.definition.property(property).number()
    }

    fn text(&self, property: &str) -> Option<&str> {
        text_of(&self.definition, property)
    }
}
