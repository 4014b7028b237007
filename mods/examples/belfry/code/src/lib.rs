//! The mod that docs/tutorial.md builds.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Bat {
    has_bitten: bool,
}

impl Monster for Bat {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = turn.nearest_enemy() else { return turn.wander() };
        if self.has_bitten {
            self.has_bitten = false;
            turn.think("flitting off");
            return turn.step_away(prey.pos).unwrap_or(Action::Wait);
        }
        self.has_bitten = turn.can_reach(&prey);
        turn.think("swooping");
        turn.attack_or_approach(prey)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Bell {
    rings: i32,
}

impl Behaviour for Bell {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        if self.rings == 3 {
            return Verdict::refuse("The bell is cracked.");
        }
        self.rings += 1;
        cx.say("The bell rings out.");
        for bat in cx.omniscient().actors(Find::kind("bat").near(usage.target, 5)) {
            cx.add_status(bat.id, "core:stunned", Some(4));
        }
        Verdict::Allow
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Rope {
    is_pulled: bool,
}

#[derive(Serialize, Deserialize)]
enum Choice {
    Pull,
    Leave,
}

impl Encounter for Rope {
    type Choice = Choice;

    fn on_start(&mut self, _: &mut Context) -> Step<Choice> {
        Step::new("A rope hangs out of the dark.")
            .option_if(!self.is_pulled, Choice::Pull, "Pull it.", "nothing is left up there")
            .option(Choice::Leave, "Leave it.")
    }

    fn on_choice(&mut self, cx: &mut Context, choice: Choice) -> Step<Choice> {
        let Choice::Pull = choice else { return Step::end("You let it be.") };
        self.is_pulled = true;
        cx.give(ActorId::PLAYER, "bell");
        Step::end("A handbell drops into your arms.")
    }
}

#[derive(Default)]
struct Loft;

impl Generator for Loft {
    fn on_generate_level(&mut self, level: &mut Level) {
        let room = level.bounds().grown(-1);
        level.fill(room, "core:floor");
        for _ in 0..4 {
            level.spawn(Spawn::new("bat", level.dice().cell_in(room.grown(-3))));
        }
        level.set_start(Pos::new(1, 1));
        level.set(Pos::new(3, 1), "rope");
        level.set(Pos::new(22, 10), "core:stairs_down");
    }
}

shiver_sdk::export!(Bat, Bell, Rope, Loft);
