//! Encounters: choices with uncertain results.

use super::context::{Context, HookInput};
use super::memory::{Memory, decode_memory, encode_if_changed, encode_memory};
use crate::abi::{Choice, Host, Occasion, Offer, Page, Reply, View};
use crate::wire::Bytes;
use crate::{Input, Question, Text, cbor};
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::utils::SliceReader;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;

const MAX_OPTION_ID_LENGTH: usize = 100;

/// An encounter in code, named by an `[encounter]`'s `code`. The struct is its memory, and lasts for
/// the whole run: from step to step, and from one meeting to the next.
///
/// Its effects leave the player at least 1 hit point unless the step is [`lethal`](Step::lethal).
/// If a hook faults, the encounter closes and the player gets back what its earlier steps took.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct Wager {
///     wins: i32,
/// }
///
/// #[derive(Serialize, Deserialize)]
/// enum Call {
///     Bet(i32),
///     Leave,
/// }
///
/// impl Encounter for Wager {
///     type Choice = Call;
///
///     fn on_start(&mut self, cx: &mut Context) -> Step<Call> {
///         let gold = cx.stat(ActorId::PLAYER, "gold").unwrap_or(0);
///         Step::new("A sailor spins a coin.")
///             .option_if(gold >= 5, Call::Bet(5), "Bet 5 gold.", "You have too little.")
///             .option(Call::Leave, "Walk on.")
///     }
///
///     fn on_choice(&mut self, cx: &mut Context, call: Call) -> Step<Call> {
///         let Call::Bet(stake) = call else { return Step::end("He shrugs.") };
///         let has_won = cx.dice().chance(50 - 10 * self.wins);
///         self.wins += i32::from(has_won);
///         cx.change_stat(ActorId::PLAYER, "gold", if has_won { stake } else { -stake });
///         Step::end(if has_won { "Heads." } else { "Tails." })
///     }
/// }
/// ```
pub trait Encounter: Memory {
    /// What the player can choose, usually an enum. Scenarios and tools know each value by its
    /// name and numbers in snake case: `Call::Bet(5)` is `bet_5`.
    type Choice: Serialize + DeserializeOwned;

    /// Whether it can start now, given that its definition's `prereq`, `once` and `cooldown` allow
    /// it. Effects requested here are dropped.
    #[expect(unused_variables, reason = "the name documents the default method")]
    fn is_available(&self, cx: &Context) -> bool {
        true
    }

    /// Returns the encounter's first step.
    fn on_start(&mut self, cx: &mut Context) -> Step<Self::Choice>;

    /// Handles the player's `choice`, which was an available option of the last step, and returns
    /// the next step.
    fn on_choice(&mut self, cx: &mut Context, choice: Self::Choice) -> Step<Self::Choice>;

    /// Handles a `choice` that was offered with [`Step::ask`], and the player's `answer` to its
    /// question. An encounter that asks must have this method.
    #[expect(unused_variables, reason = "the names document the default method")]
    fn on_answer(
        &mut self,
        cx: &mut Context,
        choice: Self::Choice,
        answer: Input,
    ) -> Step<Self::Choice> {
        panic!("this encounter asks a question, so it needs the method `on_answer`")
    }
}

/// What an [`Encounter`] shows next: a text with options, or its end.
#[derive(Debug, Clone)]
#[must_use]
pub struct Step<C> {
    page: Page,
    choice_type: PhantomData<fn(C)>,
}

impl<C: Serialize> Step<C> {
    /// Makes a step that shows `text`. A step that is given no options ends the encounter.
    pub fn new(text: impl Into<Text>) -> Self {
        Self { page: Page { text: text.into(), ..Page::default() }, choice_type: PhantomData }
    }

    /// Makes a step that ends the encounter. `result` says what came of the last choice.
    pub fn end(result: impl Into<Text>) -> Self {
        Self::new("").after(result)
    }

    /// Makes a step that goes back to [`Encounter::on_start`] once this hook's effects have landed, so
    /// that a shop can show what is left in the purse. `result` says what came of the last choice.
    pub fn again(result: impl Into<Text>) -> Self {
        let mut step = Self::end(result);
        step.page.starts_again = true;
        step
    }

    /// Says what came of the last choice, above this step's text.
    pub fn after(mut self, result: impl Into<Text>) -> Self {
        self.page.result = result.into();
        self
    }

    /// Adds an option. A player who only waits takes the last, so make that the one that walks
    /// away.
    pub fn option(self, choice: C, text: impl Into<Text>) -> Self {
        self.option_if(true, choice, text, "")
    }

    /// Adds an option that can be chosen only if `is_available` is true. If it is false, the option
    /// is shown disabled, with `otherwise` as the reason.
    pub fn option_if(
        mut self,
        is_available: bool,
        choice: C,
        text: impl Into<Text>,
        otherwise: impl Into<Text>,
    ) -> Self {
        let value = encode_memory(&choice);
        let id = option_id(&value).into();
        let unavailable = if is_available { None } else { Some(otherwise.into()) };
        let value = Bytes(value);
        self.page.options.push(Offer {
            id,
            text: text.into(),
            unavailable,
            value,
            ..Offer::default()
        });
        self
    }

    /// Adds an option that the player chooses by answering `question`. Both then go to
    /// [`Encounter::on_answer`]. It is shown disabled if the question has no possible answer.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let step = Step::new("The dealer waits.")
    ///     .ask("bet", "Bet some gold.", Question::Number(1, 20))
    ///     .option("leave", "Walk on.");
    /// ```
    pub fn ask(self, choice: C, text: impl Into<Text>, question: Question) -> Self {
        let mut step = self.option(choice, text);
        step.last_option().question = Some(question);
        step
    }

    /// Gives the last option a longer text, which is shown while it is selected.
    ///
    /// # Panics
    /// If the step has no option yet.
    #[track_caller]
    pub fn details(mut self, details: impl Into<Text>) -> Self {
        self.last_option().details = details.into();
        self
    }

    /// Shows `price`, such as "12 gold", beside the last option. The hook must take it itself.
    ///
    /// # Panics
    /// If the step has no option yet.
    #[track_caller]
    pub fn price(mut self, price: impl Into<Text>) -> Self {
        self.last_option().price = price.into();
        self
    }

    /// Says that the last option offers an item of the `[item]` definition `kind`. While it is
    /// selected, the player reads what that does, and how it compares with what is worn.
    ///
    /// # Panics
    /// If the step has no option yet.
    #[track_caller]
    pub fn item(mut self, kind: &str) -> Self {
        self.last_option().item = Some(kind.into());
        self
    }

    /// Makes the choice that led to this step take a turn, as waiting does.
    pub fn takes_turn(mut self) -> Self {
        self.page.takes_turn = true;
        self
    }

    #[track_caller]
    fn last_option(&mut self) -> &mut Offer {
        self.page.options.last_mut().expect("this goes after the option that it is for")
    }

    /// Lets the effects that this hook requested kill the player.
    pub fn lethal(mut self) -> Self {
        self.page.lethal = true;
        self
    }
}

/// The id by which scenarios and tools know the choice whose CBOR is `encoded`.
fn option_id(encoded: &[u8]) -> String {
    let mut id = String::new();
    if let Ok(tree) = Value::decode(&mut SliceReader::new(encoded)) {
        append_words(&tree, &mut id);
    }
    id.truncate(MAX_OPTION_ID_LENGTH);
    id
}

/// Appends the names and numbers in `value` to `id`, in snake case.
fn append_words(value: &Value, id: &mut String) {
    match value {
        Value::Array(items) => {
            for item in items {
                append_words(item, id);
            }
        }
        Value::Map(entries) => {
            for (key, value) in entries {
                append_words(key, id);
                append_words(value, id);
            }
        }
        Value::Text(text) => append_snake_case(text, id),
        Value::Integer(number) => append_snake_case(&(*number as i64).to_string(), id),
        Value::Bool(flag) => append_snake_case(&flag.to_string(), id),
        _ => {}
    }
}

fn append_snake_case(word: &str, id: &mut String) {
    for (index, letter) in word.char_indices() {
        if !id.is_empty() && (index == 0 || letter.is_ascii_uppercase()) {
            id.push('_');
        }
        let is_kept = letter.is_ascii_alphanumeric() || letter == '-';
        id.push(if is_kept { letter.to_ascii_lowercase() } else { '_' });
    }
}

pub(crate) fn run_encounter<T: Encounter>(view: View, host: &dyn Host) -> Reply {
    let HookInput { context: mut cx, occasion, memory } = HookInput::new(view, host);
    let mut encounter: T = decode_memory(&memory);
    let step = match occasion {
        Occasion::EncounterStart => {
            let step = encounter.on_start(&mut cx);
            assert!(
                !step.page.starts_again,
                "`on_start` cannot start again, or it would never end"
            );
            step
        }
        Occasion::EncounterChoice(id, value, answer) => {
            let Some(choice) = cbor::decode_grown(&value.0, &[]) else {
                panic!("`{id}` is no longer one of this encounter's choices")
            };
            match answer {
                Some(answer) => encounter.on_answer(&mut cx, choice, answer),
                None => encounter.on_choice(&mut cx, choice),
            }
        }
        // Only `EncounterAvailable` is left for an encounter. Its hook changes nothing, so it is a
        // safe reply to the occasions of other roles too.
        _ => return availability_reply(encounter.is_available(&cx)),
    };
    cx.into_reply(Some(Choice::Page(step.page.into())), encode_if_changed(&encounter, &memory))
}

/// An encounter says that it cannot start by refusing.
fn availability_reply(is_available: bool) -> Reply {
    let choice = if is_available { None } else { Some(Choice::Refuse(Text::default())) };
    Reply { choice, ..Reply::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_is_known_by_its_name_and_numbers() {
        #[derive(Serialize)]
        enum Deal {
            WalkAway,
            Bid(i32),
            Buy { ware: &'static str, haggle: bool },
        }
        let step = Step::new("")
            .option(Deal::WalkAway, "")
            .option(Deal::Bid(-5), "")
            .option(Deal::Buy { ware: "lamp:tonic", haggle: true }, "");
        let ids: Vec<&str> = step.page.options.iter().map(|offer| &*offer.id).collect();
        assert_eq!(ids, ["walk_away", "bid_-5", "buy_ware_lamp_tonic_haggle_true"]);
    }
}
