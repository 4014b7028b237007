//! Encounters: choices with uncertain results.

use super::{Context, Memory, changed, recall, remember};
use crate::Text;
use crate::abi::{Choice, Host, Occasion, Offer, Page, Reply, View};
use crate::wire::Bytes;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::utils::SliceReader;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;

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

    /// Its first step.
    fn on_start(&mut self, cx: &mut Context) -> Step<Self::Choice>;

    /// What comes of `choice`, which was an available option of the last step.
    fn on_choice(&mut self, cx: &mut Context, choice: Self::Choice) -> Step<Self::Choice>;
}

/// What an [`Encounter`] shows next: a text with options, or its end.
#[derive(Debug, Clone)]
#[must_use]
pub struct Step<C>(Page, PhantomData<fn(C)>);

impl<C: Serialize> Step<C> {
    /// A step that shows `text`. Give it options, or it ends the encounter.
    pub fn new(text: impl Into<Text>) -> Self {
        Self(Page { text: text.into(), ..Page::default() }, PhantomData)
    }

    /// The end of the encounter, with what came of the last choice.
    pub fn end(result: impl Into<Text>) -> Self {
        Self::new("").after(result)
    }

    /// Says what came of the last choice, above this step's text.
    pub fn after(mut self, result: impl Into<Text>) -> Self {
        self.0.result = result.into();
        self
    }

    /// Adds an option. A step has at most 32. A player who only waits takes the last, so make that
    /// the one that walks away.
    pub fn option(self, choice: C, text: impl Into<Text>) -> Self {
        self.option_if(true, choice, text, "")
    }

    /// Adds an option that, unless it `is_available`, is shown disabled with the reason `otherwise`.
    pub fn option_if(
        mut self,
        is_available: bool,
        choice: C,
        text: impl Into<Text>,
        otherwise: impl Into<Text>,
    ) -> Self {
        let (value, mut id) = (remember(&choice), String::new());
        Value::decode(&mut SliceReader::new(&value)).iter().for_each(|tree| spell(tree, &mut id));
        id.truncate(100);
        let unavailable = (!is_available).then(|| otherwise.into());
        self.0.options.push(Offer {
            id: id.into(),
            text: text.into(),
            unavailable,
            value: Bytes(value),
        });
        self
    }

    /// Lets the effects that this hook requested kill the player.
    pub fn lethal(mut self) -> Self {
        self.0.lethal = true;
        self
    }
}

/// Appends the names and numbers in `value`, in snake case.
fn spell(value: &Value, id: &mut String) {
    let word = match value {
        Value::Array(items) => return items.iter().for_each(|item| spell(item, id)),
        Value::Map(entries) => {
            return entries
                .iter()
                .flat_map(|(key, value)| [key, value])
                .for_each(|it| spell(it, id));
        }
        Value::Text(text) => text.clone(),
        Value::Integer(number) => (*number as i64).to_string(),
        Value::Bool(flag) => flag.to_string(),
        _ => return,
    };
    for (at, c) in word.char_indices() {
        if !id.is_empty() && (at == 0 || c.is_ascii_uppercase()) {
            id.push('_');
        }
        id.push(if c.is_ascii_alphanumeric() || c == '-' { c.to_ascii_lowercase() } else { '_' });
    }
}

pub(crate) fn run_encounter<T: Encounter>(view: View, host: &dyn Host) -> Reply {
    let (mut cx, occasion, memory) = Context::open(view, host);
    let mut part: T = recall(&memory);
    let step = match occasion {
        Occasion::EncounterStart => part.on_start(&mut cx),
        Occasion::EncounterChoice(id, value) => match cbor4ii::serde::from_slice(&value.0) {
            Ok(choice) => part.on_choice(&mut cx, choice),
            Err(_) => panic!("`{id}` is no longer one of this encounter's choices"),
        },
        _ => {
            let choice = (!part.is_available(&cx)).then(|| Choice::Refuse(Text::default()));
            return Reply { choice, ..Reply::default() };
        }
    };
    cx.close(Some(Choice::Page(step.0.into())), changed(&part, &memory))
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
        let ids: Vec<&str> = step.0.options.iter().map(|offer| &*offer.id).collect();
        assert_eq!(ids, ["walk_away", "bid_-5", "buy_ware_lamp_tonic_haggle_true"]);
    }
}
