//! What a run scores, and the table of the best.

use super::heights::Height;
use crate::builds::leading_build;
use shiver_sdk::prelude::*;

const POINTS_PER_FLOOR: i32 = 100;
const POINTS_FOR_WINNING: i32 = 1000;
const ROWS_SHOWN: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    pub points: i32,
    /// How the run went, in a few words.
    story: String,
}

impl Score {
    /// Floors, experience and a win all count, and each height of the tide adds half as much again.
    pub fn of_run(cx: &Context, deepest: i32, won: bool) -> Self {
        let height = Height::of_run(cx);
        let exp = cx.stat(ActorId::PLAYER, "exp").unwrap_or(0).min(1_000_000);
        let earned =
            POINTS_PER_FLOOR * deepest.min(10_000) + exp + if won { POINTS_FOR_WINNING } else { 0 };
        let fate = if won { "lit the Lamp".into() } else { format!("lost at depth {deepest}") };
        let build = leading_build(cx).unwrap_or("no");
        let story = format!("{fate}; {build} build, {}", height.name());
        Self { points: earned * (2 + height as i32) / 2, story }
    }
}

pub fn load_scores(cx: &Context) -> Vec<Score> {
    cx.load(Scope::Profile, "scores")
}

/// Shows the best runs.
#[derive(Default, Serialize, Deserialize)]
pub struct Scores;

impl Encounter for Scores {
    type Choice = String;

    fn on_start(&mut self, cx: &mut Context) -> Step<String> {
        let mut scores = load_scores(cx);
        let mut text = String::from(if scores.is_empty() { "No run has ended yet." } else { "" });
        for place in 1..=ROWS_SHOWN {
            let best = (0..scores.len()).max_by_key(|&index| scores[index].points);
            let Some(best) = best else { break };
            let Score { points, story } = scores.swap_remove(best);
            text += &format!("{place}. {points} points: {story}\n");
        }
        Step::new(text.trim_end()).option("close".into(), "Close the book.")
    }

    fn on_choice(&mut self, _: &mut Context, _: String) -> Step<String> {
        Step::end("")
    }
}
