//! Experience, levels and perks.

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;
const HP_PER_RANK: i32 = 3;
const OFFERED: usize = 3;

/// The total experience at which `rank` is left behind.
fn threshold(rank: i32) -> i32 {
    20 * rank * (rank + 1)
}

/// Gives the player the experience for an enemy that something other than a blow has killed.
pub fn reward(cx: &Context, enemy: &Actor) {
    let worth = cx.definition(Category::Monster, &enemy.kind).and_then(|def| def.stat("exp"));
    worth
        .filter(|_| enemy.is_enemy())
        .into_iter()
        .for_each(|exp| cx.change_stat(PLAYER, "exp", exp));
}

/// Turns experience into ranks. Fire, gas and a boar's charge earn it as the player's own blows do.
#[derive(Default, Serialize, Deserialize)]
pub struct Growth;

impl Behaviour for Growth {
    const TOPICS: &[Topic] = &[Topic::Died, Topic::StatChanged];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        match event {
            Event::Died { actor, by, .. } if *by != Some(PLAYER) => reward(cx, actor),
            Event::StatChanged { actor: PLAYER, stat, .. } if &**stat == "exp" => advance(cx),
            _ => {}
        }
    }
}

fn advance(cx: &Context) {
    let [exp, before] = ["exp", "rank"].map(|stat| cx.stat(PLAYER, stat).unwrap_or(0));
    let rank = (before..100).find(|&rank| exp < threshold(rank)).unwrap_or(before.max(100));
    if rank > before {
        cx.set_stat(PLAYER, "rank", rank);
        cx.set_stat(PLAYER, "needed", threshold(rank) - threshold(rank - 1));
        cx.change_stat(PLAYER, "max_hp", HP_PER_RANK * (rank - before));
        cx.heal(PLAYER, HP_PER_RANK * (rank - before));
        cx.start_encounter("level_up");
    }
    cx.set_stat(PLAYER, "progress", exp - threshold(rank.min(100) - 1));
}

/// A choice of perk for each rank gained.
#[derive(Default, Serialize, Deserialize)]
pub struct LevelUp {
    chosen: i32,
}

impl Encounter for LevelUp {
    /// The perk's id.
    type Choice = String;

    fn is_available(&self, cx: &Context) -> bool {
        self.is_owed(cx) && !unlearnt(cx, "").is_empty()
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<String> {
        self.offer(cx, "")
    }

    fn on_choice(&mut self, cx: &mut Context, perk: String) -> Step<String> {
        cx.add_status(PLAYER, &perk, None);
        self.chosen += 1;
        if self.is_owed(cx) { self.offer(cx, &perk) } else { Step::end("") }
    }
}

impl LevelUp {
    fn is_owed(&self, cx: &Context) -> bool {
        cx.stat(PLAYER, "rank") > Some(self.chosen + 1)
    }

    fn offer(&self, cx: &Context, just_chosen: &str) -> Step<String> {
        let (mut perks, level) = (unlearnt(cx, just_chosen), self.chosen + 2);
        let mut step = Step::new(format!(
            "You are level {level}, with {HP_PER_RANK} more hit points. Choose a perk."
        ));
        for _ in 0..OFFERED.min(perks.len()) {
            let id = perks.swap_remove(cx.dice().roll(0..=perks.len() as i32 - 1) as usize);
            let perk = cx.definition(Category::Status, &id).unwrap_or_default();
            let (first, rest) = perk.name.split_at(perk.name.ceil_char_boundary(1));
            step = step.option(
                id.to_string(),
                format!("{}{rest}. {}", first.to_ascii_uppercase(), perk.description),
            );
        }
        step
    }
}

/// A hook sees the world as it began, so what it has `just_chosen` is not yet among the statuses.
fn unlearnt(cx: &Context, just_chosen: &str) -> Vec<Id> {
    let (mut perks, known) =
        (cx.definitions(Category::Status, Some("perk")), cx.omniscient().player().statuses);
    perks.retain(|perk| !known.contains(perk) && **perk != *just_chosen);
    perks
}
