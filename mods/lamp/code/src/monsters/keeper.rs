//! The Keeper, who asks: will you stand in the light?

use super::area_attack::{actors_on, announced_damage, hit_all};
use super::beam::beam_at;
use super::brute::cells_of_swing;
use super::windup::Windup;
use crate::owner::bearer;
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

/// How many turns the Lamp needs between beams. He walks on the first, and stands still on the rest.
const DIMMED_TURNS: u32 = 3;
/// What his own beam does to him when a lens throws it back, and again on each turn that it sears.
const BACKFIRE_DAMAGE: i32 = 10;
const SEARING_TURNS: u32 = 3;
const BACKFIRE_STUN_TURNS: u32 = 2;
/// The dead that he raises are twice as tough as a bonecaller's.
const RISEN_HP: i32 = 28;
/// What the glare takes off each blow and throw.
const GLARE: i32 = 6;

/// Announces a beam, fires it, and trims the wick. He swings at whoever comes close, and at half
/// health the sea takes him.
#[derive(Default, Serialize, Deserialize)]
pub struct Keeper {
    beam: Windup,
    swing: Windup,
    /// How many more turns the Lamp needs to recover.
    dimmed: u32,
}

impl Monster for Keeper {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.beam.must_wait(turn) || self.swing.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.beam.release(turn) {
            self.dimmed = DIMMED_TURNS;
            fire_beam(turn, cells);
            return Action::Wait;
        }
        if let Some(cells) = self.swing.release(turn) {
            self.dimmed = 0;
            turn.say("{me} swings.");
            turn.think("swinging");
            hit_all(turn, &cells);
            return Action::Wait;
        }
        let is_drowned = turn.me().kind.is("drowned_keeper");
        if !is_drowned && turn.me().health_percent() <= 50 {
            drown(turn);
            return Action::Wait;
        }
        // In his own room he always knows where the player is.
        self.fight(turn, &turn.omniscient().player(), is_drowned)
    }
}

impl Keeper {
    fn fight(&mut self, turn: &Turn, prey: &Actor, is_drowned: bool) -> Action {
        let is_wary = tile_has_tag(turn, prey.pos, "lens");
        if self.dimmed == 0
            && !is_wary
            && let Some(cells) = beam_at(turn, turn.pos(), prey.pos, is_drowned)
        {
            // The marks hide the lenses, so the warning says when there is one to step onto.
            let is_chance =
                |&pos: &Pos| pos.distance(prey.pos) == 1 && tile_has_tag(turn, pos, "lens");
            let warning = if cells.iter().any(is_chance) {
                "{me} turns the Lamp on you, and on the lens beside you!"
            } else {
                "{me} turns the Lamp on you."
            };
            return self.beam.announce(turn, cells, warning, "about to shine");
        }
        if turn.can_reach(prey) {
            let cells = cells_of_swing(turn, prey.pos);
            return self.swing.announce(
                turn,
                cells,
                "{me} swings the Lamp back.",
                "about to swing",
            );
        }
        let is_trimming = (1..DIMMED_TURNS).contains(&self.dimmed);
        self.dimmed = self.dimmed.saturating_sub(1);
        if is_trimming {
            turn.think("trimming the wick");
            shed_a_lens(turn);
            return Action::Wait;
        }
        turn.think(if is_wary { "wary of the lens" } else { "advancing" });
        turn.step_toward(prey.pos).unwrap_or(Action::Wait)
    }
}

/// Burns everyone on `cells`. An enemy who stands on a lens is spared, and the Keeper is hurt
/// instead.
fn fire_beam(turn: &Turn, cells: Vec<Pos>) {
    let me = turn.me().id;
    turn.show(cells.clone(), '*', "#fff8c0");
    turn.think("shining");
    for victim in actors_on(turn, &cells) {
        if victim.is_enemy() && tile_has_tag(turn, victim.pos, "lens") {
            backfire(turn, victim.pos);
        } else {
            turn.damage_by(victim.id, announced_damage(turn, me), "light");
        }
    }
}

/// The lens at `pos` throws the beam back. His cry brings up one of the dead, or two once he has drowned.
fn backfire(turn: &Turn, pos: Pos) {
    let me = turn.me().id;
    turn.say("The lens throws the beam back, and cracks. {me} reels, and the light eats into him!");
    turn.think("reeling");
    turn.set_tile(pos, Cell::of("core:floor").name("cracked lens"));
    turn.add_status(me, "core:stunned", BACKFIRE_STUN_TURNS);
    turn.damage_by(me, BACKFIRE_DAMAGE, "light");
    for delay in 1..=SEARING_TURNS {
        let mut sear = Signal::new("sear");
        sear.actor = Some(me);
        turn.timer(delay, sear);
    }
    raise_dead(turn, if turn.me().kind.is("drowned_keeper") { 2 } else { 1 });
}

/// When the room has no lens left, one falls out of the Lamp, so that the fight can always be won.
fn shed_a_lens(turn: &Turn) {
    if !turn.tiles(Find::tag("lens")).is_empty() {
        return;
    }
    let mut cells = turn.free_cells(turn.pos(), 4);
    cells.retain(|&pos| turn.line_of_sight(turn.pos(), pos) && is_plain(turn, pos));
    if let Some(&pos) = cells.last() {
        turn.say("A lens drops out of the Lamp, and rolls away.");
        turn.set_tile(pos, "lens");
    }
}

fn is_plain(turn: &Turn, pos: Pos) -> bool {
    turn.tile(pos).is_some_and(|tile| tile.has_tag("ground") || tile.kind.is("core:shallows"))
}

/// Starts the second half of the fight: the tide comes in, and two of the dead rise.
fn drown(turn: &Turn) {
    turn.say("The Lamp cracks, the walls give, and the sea pours in and through him.");
    turn.think("drowning");
    turn.transform(turn.me().id, "drowned_keeper");
    turn.signal("surge");
    raise_dead(turn, 2);
}

/// Free cells come nearest first, so reversing them puts the dead at a distance.
fn raise_dead(turn: &Turn, count: usize) {
    for &pos in turn.free_cells(turn.pos(), 5).iter().rev().step_by(5).take(count) {
        let risen = turn.spawn(Spawn::new("risen", pos).hp(RISEN_HP));
        turn.add_status(risen, "lamp_struck", None);
    }
}

/// The Lamp's light, as it falls on its bearer: it dulls blows and throws, and sears him after a
/// backfire.
#[derive(Default, Serialize, Deserialize)]
pub struct Glare;

impl Behaviour for Glare {
    const TOPICS: &[Topic] = &[Topic::Effect, Topic::Signal];

    fn before_effect(&mut self, _: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { amount, source: DamageSource::Blow | DamageSource::Throw, .. } =
            effect
            && *amount > 0
        {
            *amount = (*amount - GLARE).max(1);
        }
        Verdict::Allow
    }

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Signal { signal, .. } = event
            && signal.name.is("sear")
            && let Some(me) = bearer(cx)
        {
            cx.damage_from(me.id, BACKFIRE_DAMAGE, Some("light"), DamageSource::Other, Some(me.id));
        }
    }
}

/// When its monster dies, the Lamp can be lit.
#[derive(Default, Serialize, Deserialize)]
pub struct LastLight;

impl Behaviour for LastLight {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        cx.start_encounter("relight");
    }
}
