//! Experience, ranks and perks. A rank is what the player is shown as their level.

use crate::builds::{BUILDS, leading_build};
use crate::fortune::draw;
use crate::words::capitalised;
use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;
const HP_PER_RANK: i32 = 3;
const MAX_RANK: i32 = 100;
const MAX_PERKS_OFFERED: usize = 3;

/// Gives the player the experience for an enemy whose death was not the player's doing.
fn award_experience(cx: &Context, victim: &Actor) {
    if let Some(definition) = cx.definition(Category::Monster, &victim.kind)
        && let Some(exp) = definition.stat("exp")
        && victim.is_enemy()
    {
        cx.change_stat(PLAYER, "exp", exp);
    }
}

/// Turns experience into ranks. Fire, gas and a boar's charge earn it as the player's own blows do.
#[derive(Default, Serialize, Deserialize)]
pub struct Growth;

impl Behaviour for Growth {
    const TOPICS: &[Topic] = &[Topic::Died, Topic::StatChanged];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Died { actor, by, .. } = event
            && *by != Some(PLAYER)
        {
            award_experience(cx, actor);
        }
        if let Event::StatChanged { actor: PLAYER, stat, .. } = event
            && &**stat == "exp"
        {
            update_rank(cx);
        }
    }
}

fn update_rank(cx: &Context) {
    let exp = cx.stat(PLAYER, "exp").unwrap_or(0);
    let old_rank = cx.stat(PLAYER, "rank").unwrap_or(0);
    let mut rank = old_rank;
    while rank < MAX_RANK && exp >= exp_to_pass(rank) {
        rank += 1;
    }
    if rank > old_rank {
        let extra_hp = HP_PER_RANK * (rank - old_rank);
        cx.set_stat(PLAYER, "rank", rank);
        cx.change_stat(PLAYER, "max_hp", extra_hp);
        cx.heal(PLAYER, extra_hp);
        cx.start_encounter("level_up");
    }
    let passed = exp_to_pass(rank.min(MAX_RANK) - 1);
    cx.set_stat(PLAYER, "needed", exp_to_pass(rank.min(MAX_RANK)) - passed);
    cx.set_stat(PLAYER, "progress", exp - passed);
}

/// The total experience at which `rank` is left behind. It steepens after the first two perks.
fn exp_to_pass(rank: i32) -> i32 {
    20 * rank * (rank + 1) + 30 * (rank - 2).max(0).pow(2)
}

/// Offers a choice of perk for each rank gained.
#[derive(Default, Serialize, Deserialize)]
pub struct LevelUp {
    /// How many perks the player has chosen.
    chosen: i32,
}

impl Encounter for LevelUp {
    /// The perk's id.
    type Choice = String;

    fn is_available(&self, cx: &Context) -> bool {
        self.owes_a_perk(cx) && !unlearnt_perks(cx).is_empty()
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<String> {
        self.offer(cx, unlearnt_perks(cx))
    }

    fn on_choice(&mut self, cx: &mut Context, perk: String) -> Step<String> {
        cx.add_status(PLAYER, &perk, None);
        self.chosen += 1;
        if !self.owes_a_perk(cx) {
            return Step::end("");
        }
        // A hook sees the world as it was when the hook began, so the new perk still looks
        // unlearnt.
        let mut perks = unlearnt_perks(cx);
        perks.retain(|other| **other != *perk);
        self.offer(cx, perks)
    }
}

impl LevelUp {
    /// The player starts at rank 1, so the first perk comes with rank 2.
    fn rank_of_next_perk(&self) -> i32 {
        self.chosen + 2
    }

    fn owes_a_perk(&self, cx: &Context) -> bool {
        cx.stat(PLAYER, "rank").is_some_and(|rank| rank >= self.rank_of_next_perk())
    }

    /// Offers a few of `perks`, drawn at random. The first is of a build that the player has begun,
    /// if there is one, so that a build can be finished.
    fn offer(&self, cx: &Context, mut perks: Vec<Id>) -> Step<String> {
        let rank = self.rank_of_next_perk();
        let mut step = Step::new(format!(
            "You are level {rank}, with {HP_PER_RANK} more hit points. Choose a perk."
        ));
        let mut fitting = match leading_build(cx) {
            Some(build) => cx.definitions(Category::Status, Some(build)),
            None => Vec::new(),
        };
        fitting.retain(|perk| perks.contains(perk));
        let mut first = draw(cx.dice(), &mut fitting);
        for _ in 0..MAX_PERKS_OFFERED {
            let Some(id) = first.take().or_else(|| draw(cx.dice(), &mut perks)) else { break };
            perks.retain(|other| *other != id);
            let perk = cx.definition(Category::Status, &id).unwrap_or_default();
            let build = BUILDS.into_iter().find(|build| perk.has_tag(build));
            let label = build.map(|build| format!(" ({build})")).unwrap_or_default();
            let text = format!("{}{label}. {}", capitalised(&perk.name), perk.description);
            step = step.option(id.to_string(), text);
        }
        step
    }
}

fn unlearnt_perks(cx: &Context) -> Vec<Id> {
    let mut perks = cx.definitions(Category::Status, Some("perk"));
    let learnt = cx.omniscient().player().statuses;
    perks.retain(|perk| !learnt.contains(perk));
    perks
}
