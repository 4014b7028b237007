//! A dice game, which asks: when do you stop?

use super::{PLAYER, TOO_POOR, gold};
use shiver_sdk::prelude::*;

const LIMIT: i32 = 12;
const STAKES: [i32; 2] = [5, 15];
/// How much the gambler can lose in a run.
const BANK: i32 = 45;

/// Roll towards twelve without passing it. The gambler then rolls until he matches you or busts.
#[derive(Default, Serialize, Deserialize)]
pub struct Bones {
    stake: i32,
    total: i32,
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
        self.winnings < BANK
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Call> {
        let rules = "\"Nearest to twelve without going over. You roll first, and ties are mine.\"";
        table(rules, gold(cx))
    }

    fn on_choice(&mut self, cx: &mut Context, call: Call) -> Step<Call> {
        let die = || cx.dice().roll(1..=6);
        match call {
            Call::Bet(stake) => {
                (self.stake, self.total) = (stake, 0);
                cx.change_stat(PLAYER, "gold", -stake);
                self.throw(cx, die())
            }
            Call::Roll => self.throw(cx, die()),
            Call::Stand => {
                let mut his = 0;
                while his < self.total {
                    his += die();
                }
                match his {
                    ..=LIMIT => {
                        self.settle(cx, false, format!("He rolls to {his}, and takes the pot."))
                    }
                    _ => self.settle(
                        cx,
                        true,
                        format!("He goes over, with {his}. The pot is yours."),
                    ),
                }
            }
            Call::Leave => Step::end("\"Suit yourself.\""),
        }
    }
}

impl Bones {
    fn throw(&mut self, cx: &Context, roll: i32) -> Step<Call> {
        self.total += roll;
        if self.total > LIMIT {
            return self.settle(cx, false, format!("A {roll}. You have gone over."));
        }
        Step::new(format!("You stand at {}.", self.total))
            .after(format!("A {roll}."))
            .option(Call::Roll, "Roll again.")
            .option(Call::Stand, "Stand.")
    }

    fn settle(&mut self, cx: &Context, has_won: bool, result: String) -> Step<Call> {
        // The player wins less often than not, so a win pays half as much again.
        let payout = if has_won { self.stake * 5 / 2 } else { 0 };
        self.winnings += payout - self.stake;
        cx.change_stat(PLAYER, "gold", payout);
        if self.winnings >= BANK {
            return Step::new("\"That's me cleaned out.\"").after(result);
        }
        table("\"Again?\"", gold(cx) + payout).after(result)
    }
}

fn table(text: &str, gold: i32) -> Step<Call> {
    let bet = |step: Step<Call>, stake| {
        let words = format!("Stake {stake} gold, to take back {}.", stake * 5 / 2);
        step.option_if(gold >= stake, Call::Bet(stake), words, TOO_POOR)
    };
    STAKES.into_iter().fold(Step::new(text), bet).option(Call::Leave, "Leave.")
}
