//! A dice game, which asks: when do you stop?

use super::gold::{TOO_POOR, player_gold};
use shiver_sdk::prelude::*;

/// Whoever rolls past this total has lost.
const MAX_TOTAL: i32 = 12;
const STAKES: [i32; 2] = [5, 15];
/// How much the gambler can lose in a run.
const MAX_WINNINGS: i32 = 45;

/// Roll towards twelve without passing it. The gambler then rolls until he matches you or busts.
#[derive(Default, Serialize, Deserialize)]
pub struct Bones {
    stake: i32,
    /// The sum of the player's rolls in this round.
    total: i32,
    /// How far ahead the player is over the whole run.
    winnings: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Call {
    Bet(i32),
    Roll,
    Stand,
    Leave,
}

impl Encounter for Bones {
    type Choice = Call;

    fn is_available(&self, _: &Context) -> bool {
        self.winnings < MAX_WINNINGS
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Call> {
        let rules = "\"Nearest to twelve without going over. You roll first, and ties are mine.\"";
        offer_stakes(rules, player_gold(cx))
    }

    fn on_choice(&mut self, cx: &mut Context, call: Call) -> Step<Call> {
        match call {
            Call::Bet(stake) => {
                self.stake = stake;
                self.total = 0;
                cx.change_stat(ActorId::PLAYER, "gold", -stake);
                self.roll_for_player(cx)
            }
            Call::Roll => self.roll_for_player(cx),
            Call::Stand => self.roll_for_gambler(cx),
            Call::Leave => Step::end("\"Suit yourself.\""),
        }
    }
}

impl Bones {
    fn roll_for_player(&mut self, cx: &Context) -> Step<Call> {
        let roll = cx.dice().roll(1..=6);
        self.total += roll;
        if self.total > MAX_TOTAL {
            return self.end_round(cx, 0, format!("A {roll}. You have gone over."));
        }
        Step::new(format!("You stand at {}.", self.total))
            .after(format!("A {roll}."))
            .option(Call::Roll, "Roll again.")
            .option(Call::Stand, "Stand.")
    }

    fn roll_for_gambler(&mut self, cx: &Context) -> Step<Call> {
        let mut his_total = 0;
        while his_total < self.total {
            his_total += cx.dice().roll(1..=6);
        }
        if his_total > MAX_TOTAL {
            let result = format!("He goes over, with {his_total}. The pot is yours.");
            return self.end_round(cx, winning_payout(self.stake), result);
        }
        self.end_round(cx, 0, format!("He rolls to {his_total}, and takes the pot."))
    }

    fn end_round(&mut self, cx: &Context, payout: i32, result: String) -> Step<Call> {
        self.winnings += payout - self.stake;
        cx.change_stat(ActorId::PLAYER, "gold", payout);
        if self.winnings >= MAX_WINNINGS {
            return Step::new("\"That's me cleaned out.\"").after(result);
        }
        // The payout lands only once this hook has returned, so the player's gold lacks it.
        offer_stakes("\"Again?\"", player_gold(cx) + payout).after(result)
    }
}

/// The player wins less often than not, so a win pays half as much again as an even bet would.
fn winning_payout(stake: i32) -> i32 {
    stake * 5 / 2
}

fn offer_stakes(text: &str, gold: i32) -> Step<Call> {
    let mut step = Step::new(text);
    for stake in STAKES {
        let label = format!("Stake {stake} gold, to take back {}.", winning_payout(stake));
        step = step.option_if(gold >= stake, Call::Bet(stake), label, TOO_POOR);
    }
    step.option(Call::Leave, "Leave.")
}
