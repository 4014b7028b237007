//! The brute, which asks: can you be elsewhere in time?

use shiver_sdk::prelude::*;

/// Marks the cells that it will smash, smashes them a turn later, and needs a turn to recover.
#[derive(Default, Serialize, Deserialize)]
pub struct Brute {
    marked: Vec<Pos>,
    is_winded: bool,
    last_seen: Option<Pos>,
}

impl Monster for Brute {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if !self.marked.is_empty() {
            self.smash(turn);
            return Action::Wait;
        }
        if std::mem::take(&mut self.is_winded) {
            turn.think("recovering");
            return Action::Wait;
        }
        let prey = turn.nearest_enemy();
        self.last_seen = prey.as_ref().map(|prey| prey.pos).or(self.last_seen);
        if let Some(prey) = prey.filter(|prey| turn.can_reach(prey)) {
            self.wind_up(turn, prey.pos);
            return Action::Wait;
        }
        let step = self.last_seen.and_then(|pos| turn.step_toward(pos));
        self.last_seen = self.last_seen.filter(|_| step.is_some());
        turn.think(if step.is_some() { "lumbering" } else { "pacing" });
        step.unwrap_or_else(|| turn.wander())
    }
}

impl Brute {
    /// The swing covers the target and the cell on each side of it.
    fn wind_up(&mut self, turn: &mut Turn, target: Pos) {
        let is_swept =
            |pos: &Pos| pos.within(target, 1) && turn.tile(*pos).is_some_and(|tile| !tile.solid);
        self.marked = turn.pos().neighbours().into_iter().filter(is_swept).collect();
        turn.threaten(self.marked.clone(), 1);
        turn.say(Message::new("{me} heaves its post into the air!").if_seen(target));
        turn.think("about to smash");
    }

    fn smash(&mut self, turn: &mut Turn) {
        let (cells, me) = (std::mem::take(&mut self.marked), turn.me().clone());
        let victims: Vec<ActorId> = cells
            .iter()
            .filter_map(|&pos| turn.omniscient().actor_at(pos))
            .map(|it| it.id)
            .collect();
        let line = if victims.is_empty() {
            "{me} smashes the floor."
        } else {
            "{me} brings the post down."
        };
        turn.say(Message::new(line).if_seen(me.pos));
        turn.show(cells, '*', "orange");
        turn.noise(me.pos, 7, "crash");
        let damage = turn.stat(me.id, "attack").unwrap_or(0);
        victims.into_iter().for_each(|victim| turn.damage(victim, damage));
        turn.think("winded");
        self.is_winded = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    fn hurts(map: &str, brute: &mut Brute) -> bool {
        Map::new(map)
            .decide('B', brute)
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Damage { .. }))
    }

    #[test]
    fn it_marks_three_cells_and_smashes_them_a_turn_later() {
        let (map, mut brute) = ("...\n.@B\n...", Brute::default());
        assert!(!hurts(map, &mut brute));
        assert_eq!(brute.marked, [Pos::new(1, 1), Pos::new(1, 2), Pos::new(1, 0)]);
        assert!(hurts(map, &mut brute));
    }

    #[test]
    fn a_step_back_is_the_answer() {
        let mut brute = Brute::default();
        assert!(!hurts(".@B", &mut brute));
        assert!(!hurts("@.B", &mut brute));
        assert!(brute.is_winded);
    }
}
