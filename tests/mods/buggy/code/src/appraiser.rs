//! An encounter of three steps. Its bug needs the last option of the last step to be chosen by a
//! player who is rich and carries nothing.

use shiver_sdk::prelude::*;

const PREMIUM: i32 = 60;

#[derive(Default, Serialize, Deserialize)]
pub struct Appraiser;

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Listen,
    Gossip,
    Insure,
    Life,
    Belongings,
    Leave,
}

impl Encounter for Appraiser {
    type Choice = Answer;

    fn on_start(&mut self, _: &mut Context) -> Step<Answer> {
        Step::new("A clerk looks up from a damp ledger.")
            .option(Answer::Listen, "Hear him out.")
            .option(Answer::Leave, "Walk on.")
    }

    fn on_choice(&mut self, cx: &mut Context, answer: Answer) -> Step<Answer> {
        let player = ActorId::PLAYER;
        let count = cx.omniscient().inventory(player).len() as i32;
        match answer {
            Answer::Listen => Step::new("\"Lloyd's, sir. News, or cover?\"")
                .option(Answer::Gossip, "Ask for the news.")
                .option(Answer::Insure, "Ask about cover.")
                .option(Answer::Leave, "Walk on."),
            Answer::Insure => {
                let can_pay = cx.stat(player, "gold").unwrap_or(0) >= PREMIUM;
                let is_pointless = count == 0 && cx.setting("fixed").is_true();
                let is_offered = can_pay && !is_pointless;
                Step::new("\"And what shall we cover?\"")
                    .option(Answer::Life, "Your life.")
                    .option_if(is_offered, Answer::Belongings, "All that you carry.", "he declines")
                    .option(Answer::Leave, "Nothing.")
            }
            Answer::Belongings => {
                cx.change_stat(player, "gold", -PREMIUM);
                Step::end(format!("\"That comes to {} a piece.\"", PREMIUM / count))
            }
            Answer::Life => Step::end("He looks you over, and shuts the ledger."),
            Answer::Gossip => Step::end("\"Three ships lost, and all of them ours.\""),
            Answer::Leave => Step::end("He goes back to his sums."),
        }
    }
}
