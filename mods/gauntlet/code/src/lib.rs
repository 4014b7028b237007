//! The code of `gauntlet`: the hero's brain, and the gate that the orcs come through.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Hero;

impl Monster for Hero {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        turn.think(if turn.me().health_percent() > 30 { "boasting" } else { "regretting it" });
        turn.nearest_enemy().map_or(Action::Wait, |orc| turn.attack_or_approach(orc))
    }
}

/// Where an orc falls, a stronger one steps up.
#[derive(Default, Serialize, Deserialize)]
struct Gate {
    fallen: i32,
}

impl Behaviour for Gate {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor: last, .. } = event else { return };
        if !last.kind.is("orc") || cx.level().is_scenario {
            return;
        }
        self.fallen += 1;
        let orc = cx.spawn(Spawn::new("orc", last.pos).hp(last.max_hp + 3));
        cx.change_stat(orc, "attack", self.fallen / 2);
        cx.change_stat(orc, "spread", (self.fallen + 1) / 2);
        cx.heal(ActorId::PLAYER, 5);
        cx.say(
            Message::new("The hero catches his breath. Orc number {n} steps up.")
                .with("n", self.fallen + 1),
        );
    }
}

shiver_sdk::export!(Gate, Hero);
