//! An encounter. Its struct is its memory, which lasts for the whole run.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Wager {
    wins: i32,
}

#[derive(Serialize, Deserialize)]
enum Call {
    Bet,
    Leave,
}

impl Encounter for Wager {
    type Choice = Call;

    fn on_start(&mut self, cx: &mut Context) -> Step<Call> {
        let gold = cx.stat(ActorId::PLAYER, "gold").unwrap_or(0);
        Step::new("A sailor spins a coin, and raises an eyebrow.")
            .option_if(gold >= 5, Call::Bet, "Bet 5 gold.", "you have too little")
            .option(Call::Leave, "Walk on.")
    }

    fn on_choice(&mut self, cx: &mut Context, call: Call) -> Step<Call> {
        let Call::Bet = call else { return Step::end("He shrugs.") };
        // Each win makes the next one less likely.
        if cx.dice().chance(50 - 10 * self.wins) {
            self.wins += 1;
            cx.change_stat(ActorId::PLAYER, "gold", 5);
            Step::end("The coin comes down your way.")
        } else {
            cx.change_stat(ActorId::PLAYER, "gold", -5);
            Step::end("The coin comes down his.")
        }
    }
}

shiver_sdk::export!(Wager);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn a_bet_takes_five_gold() {
        let map = |gold| Map::new("@").stat('@', "gold", gold);
        assert_eq!(map(4).start(&mut Wager::default()).options, ["leave"]);
        assert_eq!(map(5).start(&mut Wager::default()).options, ["bet", "leave"]);
        assert_eq!(map(5).choose(&mut Wager::default(), Call::Bet).effects.len(), 1);
    }
}
