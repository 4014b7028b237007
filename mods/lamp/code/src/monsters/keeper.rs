//! The Keeper, who asks: will you stand in the light?

use super::Windup;
use super::habits::{might, standing_on};
use shiver_sdk::prelude::*;

/// How many turns he walks and strikes between beams, and the most cells that one crosses.
const DIMMED: u32 = 3;
const BEAM: usize = 50;
/// What his own beam does to him, and for how many turns it stuns him.
const BACKFIRE: i32 = 10;
const DAZZLED: u32 = 2;

/// Announces a beam, fires it, and fights while the Lamp recovers. At half health the sea takes him.
#[derive(Default, Serialize, Deserialize)]
pub struct Keeper {
    beam: Windup,
    dimmed: u32,
}

impl Monster for Keeper {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.beam.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.beam.release(turn) {
            self.dimmed = DIMMED;
            fire(turn, cells);
            return Action::Wait;
        }
        let is_drowned = turn.me().kind.is("drowned_keeper");
        if !is_drowned && turn.me().health_percent() <= 50 {
            drown(turn);
            return Action::Wait;
        }
        // In his own room he needs no eyes.
        let prey = turn.omniscient().player();
        if let Some(cells) = (self.dimmed == 0).then(|| aim(turn, prey.pos, is_drowned)).flatten() {
            return self.beam.announce(
                turn,
                cells,
                "{me} turns the Lamp on you.",
                "about to shine",
            );
        }
        self.dimmed = self.dimmed.saturating_sub(1);
        turn.think("trimming the wick");
        turn.attack_or_approach(prey)
    }
}

/// The cells of a beam that is sent from `from` along `(dx, dy)`. Each lens turns it as a mirror would.
fn trace(turn: &Turn, mut from: Pos, (mut dx, mut dy): (i32, i32)) -> Vec<Pos> {
    let (mut cells, mut steps) = (Vec::new(), 0);
    while cells.len() < BEAM {
        steps += 1;
        let length = dx.abs().max(dy.abs()).max(1);
        let along = |delta: i32| (2 * delta * steps + length).div_euclid(2 * length);
        let pos = from.offset(along(dx), along(dy));
        let Some(tile) = turn.tile(pos).filter(|tile| !tile.solid) else { break };
        cells.push(pos);
        if tile.has_tag("lens") {
            (dx, dy) = if tile.kind.is("back_lens") { (dy, dx) } else { (-dy, -dx) };
            (from, steps) = (pos, 0);
        }
    }
    cells
}

/// A beam that crosses `prey`, straight or by way of a lens, with one to each side if it `is_split`.
fn aim(turn: &Turn, prey: Pos, is_split: bool) -> Option<Vec<Pos>> {
    let here = turn.pos();
    let marks = [prey].into_iter().chain(turn.tiles(Find::tag("lens")));
    let mut lines =
        marks.filter(|&mark| mark != here).map(|mark| (mark.x - here.x, mark.y - here.y));
    let (dx, dy) = lines.find(|&line| trace(turn, here, line).contains(&prey))?;
    let fan = [(dx, dy), (2 * dx - dy, 2 * dy + dx), (2 * dx + dy, 2 * dy - dx)];
    let mut cells = Vec::new();
    for pos in
        fan.into_iter().take(if is_split { 3 } else { 1 }).flat_map(|line| trace(turn, here, line))
    {
        cells.extend((!cells.contains(&pos)).then_some(pos));
    }
    Some(cells)
}

fn fire(turn: &Turn, cells: Vec<Pos>) {
    let me = turn.me().id;
    turn.show(cells.clone(), '*', "#fff8c0");
    turn.think("shining");
    for victim in standing_on(turn, &cells) {
        if victim.id == me || !turn.tile(victim.pos).is_some_and(|tile| tile.has_tag("lens")) {
            turn.damage_by(victim.id, 2 * might(turn), "light");
            continue;
        }
        turn.say("The lens throws the beam back, and cracks. {me} reels!");
        turn.set_tile(victim.pos, Cell::of("core:floor").name("cracked lens").glyph(','));
        turn.add_status(me, "core:stunned", DAZZLED);
        turn.damage_by(me, BACKFIRE, "light");
    }
}

fn drown(turn: &Turn) {
    turn.say("The Lamp cracks, the walls give, and the sea pours in and through him.");
    turn.transform(turn.me().id, "drowned_keeper");
    turn.signal("surge");
    for &pos in turn.free_cells(turn.pos(), 5).iter().rev().step_by(5).take(2) {
        turn.spawn(Spawn::new("risen", pos));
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
