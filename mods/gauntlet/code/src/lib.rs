//! The code of `gauntlet`: the hero's brain, and the gate that the orcs come through.

use shiver_sdk::prelude::*;

/// Attacks the nearest orc, however badly the fight is going.
#[derive(Default, Serialize, Deserialize)]
struct Hero;

impl Monster for Hero {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        turn.think(if turn.me().health_percent() > 30 { "boasting" } else { "regretting it" });
        match turn.nearest_enemy() {
            Some(orc) => turn.attack_or_approach(orc),
            None => Action::Wait,
        }
    }
}

/// Replaces each orc that dies with a stronger one, on the same cell.
#[derive(Default, Serialize, Deserialize)]
struct Gate {
    /// How many orcs have died.
    fallen: i32,
}

impl Behaviour for Gate {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor: dead, .. } = event else { return };
        if !dead.kind.is("orc") || cx.level().is_scenario {
            return;
        }
        self.fallen += 1;
        let orc = cx.spawn(Spawn::new("orc", dead.pos).hp(dead.max_hp + 3));
        cx.change_stat(orc, "attack", self.fallen / 2);
        cx.change_stat(orc, "spread", (self.fallen + 1) / 2);
        cx.heal(ActorId::PLAYER, 5);
        let message = Message::new("The hero catches his breath. Orc number {n} steps up.");
        cx.say(message.with("n", self.fallen + 1));
    }
}

shiver_sdk::export!(Gate, Hero);
