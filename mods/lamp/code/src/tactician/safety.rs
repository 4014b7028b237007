//! Staying alive: out of the water, off the marks, and away when it goes badly.

use super::Tactics;
use shiver_sdk::prelude::*;

impl Tactics<'_> {
    pub fn survive(&self) -> Option<Action> {
        let (turn, me) = (self.turn, self.turn.me());
        let is_pressed = self.threats(6).next().is_some()
            || self.has("core:poisoned")
            || self.has("core:burning")
            || self.has("drowning");
        let is_low = me.hp <= (me.max_hp / 3).max(10);
        if is_pressed && is_low {
            let nearest = self.threats(2).next();
            let rescue = (self.ability("rally", None))
                .or_else(|| self.using("tonic", None))
                .or_else(|| self.using("flare", Some(nearest?.pos)))
                .or_else(|| self.flee(nearest?));
            if rescue.is_some() {
                return rescue;
            }
        }
        if self.has("floundering") {
            let shore = turn.free_cells(me.pos, 6).into_iter().find(|&pos| self.is_safe(pos));
            return self.step_to(shore?);
        }
        if !self.has("core:burning") {
            return None;
        }
        let is_wet = |dir: &Dir| turn.tile(me.pos + *dir).is_some_and(|tile| tile.has_tag("wet"));
        turn.free_directions()
            .find(is_wet)
            .map(Action::Move)
            .or_else(|| self.using("waterskin", None))
    }

    /// Puts some cells between itself and `enemy`, by pearl or by dashing.
    fn flee(&self, enemy: &Actor) -> Option<Action> {
        let (turn, here) = (self.turn, self.turn.pos());
        let blink = || {
            self.carried("pearl")?;
            let cells = turn
                .sight_from(here, 8)
                .into_iter()
                .filter(|&pos| self.is_safe(pos) && !turn.free_cells(pos, 0).is_empty());
            self.using("pearl", Some(cells.max_by_key(|pos| pos.distance_squared(enemy.pos))?))
        };
        blink().or_else(|| {
            let Action::Move(dir) = turn.step_away(enemy.pos)? else { return None };
            self.dash(dir)
        })
    }

    /// A dash, if it is ready and all three of its cells are good ground.
    pub fn dash(&self, dir: Dir) -> Option<Action> {
        let mut cells =
            std::iter::successors(Some(self.turn.pos()), |&pos| Some(pos + dir)).skip(1).take(3);
        let is_clear =
            cells.all(|pos| self.is_safe(pos) && !self.turn.free_cells(pos, 0).is_empty());
        self.ability("dash", Some(self.turn.pos() + dir))
            .filter(|_| is_clear && !self.has("core:rooted"))
    }

    /// Steps off a mark or a hazard, to where the fewest can strike it.
    pub fn dodge(&self) -> Option<Action> {
        let (turn, here) = (self.turn, self.turn.pos());
        if self.is_safe(here) || self.is_on_lens() || self.has("core:rooted") {
            return None;
        }
        let exposure = |pos: Pos| self.threats(3).filter(|it| it.pos.distance(pos) == 1).count();
        let way_out =
            turn.free_directions().filter(|&dir| self.is_safe(here + dir)).min_by_key(|&dir| {
                let is_lens = turn.tile(here + dir).is_some_and(|tile| tile.has_tag("lens"));
                (!is_lens, exposure(here + dir).abs_diff(1))
            });
        let further =
            || self.step_to(turn.free_cells(here, 4).into_iter().find(|&pos| self.is_safe(pos))?);
        let is_lasting = turn.tile(here).is_some_and(|tile| tile.hazard);
        (way_out.map(Action::Move))
            .or_else(|| turn.free_directions().find_map(|dir| self.dash(dir)))
            .or_else(|| is_lasting.then(further)?)
    }

    pub fn is_on_lens(&self) -> bool {
        self.turn.tile(self.turn.pos()).is_some_and(|tile| tile.has_tag("lens"))
    }
}
