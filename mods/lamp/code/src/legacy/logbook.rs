//! Writes into the profile what the player has beaten, and how each run ended.

use super::heights::Height;
use super::scores::{Score, load_scores};
use crate::builds::{BUILDS, perks_learnt};
use shiver_sdk::prelude::*;

/// How many perks of a build a run must end with to unlock its kit.
const PERKS_FOR_KIT: usize = 2;

/// Whether the profile's list of `unlocks` has `name`, which is a build or a tide.
pub fn is_unlocked(cx: &Context, name: &str) -> bool {
    load_names(cx, "unlocks").iter().any(|unlocked| unlocked == name)
}

pub fn load_names(cx: &Context, list: &str) -> Vec<String> {
    cx.load(Scope::Profile, list)
}

/// Adds `name` to one of the profile's lists, and returns whether it is new there.
fn note(cx: &Context, list: &str, name: &str) -> bool {
    let is_new = !load_names(cx, list).iter().any(|noted| noted == name);
    if is_new {
        cx.add_to_profile(list, &name.to_owned());
    }
    is_new
}

/// A scenario is no run, so it writes nothing for one.
#[derive(Default, Serialize, Deserialize)]
pub struct Logbook {
    deepest: i32,
}

impl Behaviour for Logbook {
    const TOPICS: &[Topic] = &[Topic::Died, Topic::Ended, Topic::Arrived];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let level = cx.level();
        if level.is_scenario {
            return;
        }
        match event {
            Event::Arrived { .. } => self.deepest = self.deepest.max(level.depth),
            Event::Died { actor, .. } if actor.is_enemy() => {
                note(cx, "beaten", &actor.kind);
                // The Keeper dies under his second name.
                if actor.kind.is("drowned_keeper") {
                    note(cx, "beaten", "lamp:keeper");
                }
            }
            &Event::Ended { won, .. } => {
                record_score(cx, self.deepest.max(level.depth), won);
                unlock(cx, won);
            }
            _ => {}
        }
    }
}

fn record_score(cx: &Context, deepest: i32, won: bool) {
    let score = Score::of_run(cx, deepest, won);
    let better = load_scores(cx).iter().filter(|other| other.points > score.points).count();
    let line = Message::new("You scored {points}, which is number {place} in your table.");
    cx.say(line.with("points", score.points).with("place", better as i32 + 1));
    cx.add_to_profile("scores", &score);
}

fn unlock(cx: &Context, won: bool) {
    for build in BUILDS {
        if perks_learnt(cx, build) >= PERKS_FOR_KIT && note(cx, "unlocks", build) {
            cx.say(Message::new("You have unlocked the {build} kit.").with("build", build));
        }
    }
    let next = Height::numbered(Height::of_run(cx) as i32 + 1).name();
    if won && note(cx, "unlocks", next) {
        cx.say(Message::new("You have unlocked the {tide}.").with("tide", next));
    }
}
