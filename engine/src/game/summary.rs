//! A run in brief, as `run --json` and `replay --json` print it.

use crate::content::BuiltinStat;
use crate::world::{Actor, Fault, Item, OpenEncounter, Outcome, World};
use serde::{Serialize, Serializer};
use shiver_sdk::facts::sight_of;
use shiver_sdk::{ActorId, Pos, Question};

/// A run in brief. It serializes to the JSON that the command line prints.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The seed; in JSON a string, since not every reader has 64-bit numbers.
    #[serde(serialize_with = "as_string")]
    pub seed: u64,
    /// How many turns are finished.
    pub turn: u32,
    /// How the run stands.
    pub outcome: Outcome,
    /// A hash of the world: the same for a run, its replay, and the same run stopped and resumed.
    pub digest: String,
    /// The game's id.
    pub game: String,
    /// The id of the player's level.
    pub level: String,
    /// The player.
    pub player: PlayerSummary,
    /// The others on the player's level that are not dormant, by id.
    pub actors: Vec<ActorSummary>,
    /// The player's sight: a row of `0` and `1` for each row of the map.
    pub visible: Vec<String>,
    /// The log's last 10,000 lines.
    pub messages: Vec<String>,
    /// Every fault of the run.
    pub faults: Vec<FaultSummary>,
    /// The encounter that waits for a choice, if one does; otherwise left out of the JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounter: Option<EncounterSummary>,
}

/// An open encounter, in a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EncounterSummary {
    /// Its definition's id.
    pub id: String,
    /// What the player faces.
    pub text: String,
    /// What is shown to choose from, in order.
    pub options: Vec<OptionSummary>,
}

/// An option, in an [`EncounterSummary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionSummary {
    /// What to choose it by.
    pub id: String,
    /// Its words.
    pub text: String,
    /// Why it cannot be chosen, if it cannot.
    pub unavailable: Option<String>,
    /// Its longer text, if it has one; otherwise left out of the JSON.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub details: String,
    /// What it says that it costs, if anything; otherwise left out of the JSON.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub price: String,
    /// If it has a question, `item`, `cell`, `direction`, `number` or `text`; otherwise left out of
    /// the JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asks: Option<String>,
}

/// The player, in a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// Hit points.
    pub hp: i32,
    /// The most hit points.
    pub max_hp: i32,
    /// Gold.
    pub gold: i32,
    /// All experience gained in the run.
    pub exp: i32,
    /// What the player carries, oldest first.
    pub items: Vec<ItemSummary>,
}

/// A carried item, in a [`PlayerSummary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ItemSummary {
    /// Its number.
    pub id: u32,
    /// Its definition's id, whether or not the player has learnt that.
    pub kind: String,
    /// What the player would read for one of it.
    pub name: String,
    /// How many it stands for.
    pub count: u32,
    /// Whether it is worn or wielded.
    pub equipped: bool,
}

/// A monster, in a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ActorSummary {
    /// Its number.
    pub id: u32,
    /// Its definition's id.
    pub kind: String,
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// Hit points.
    pub hp: i32,
}

/// A hook that failed, in a [`Summary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaultSummary {
    /// The mod's id; `mod` in JSON.
    #[serde(rename = "mod")]
    pub mod_id: String,
    /// The export that was called.
    pub hook: String,
    /// The turn in which it happened.
    pub turn: u32,
    /// `fuel`, `memory`, `stack`, `panic`, `trap`, `reply` or `cascade`.
    pub cause: String,
    /// What happened, in words.
    pub detail: String,
    /// The bare name of the brain, behaviour or generator.
    pub part: String,
    /// The actor that it was called for.
    pub actor: Option<u32>,
}

fn as_string<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

/// Sums `world` up. This is not a method, because `Summary` is public and `World` is not.
pub fn summarize(world: &World) -> Summary {
    let others = world.here.actors.values().filter(|actor| !actor.is_player());
    Summary {
        seed: world.seed,
        turn: world.turn,
        outcome: world.outcome,
        digest: world.digest(),
        game: world.game_id.to_string(),
        level: world.here.id.to_string(),
        player: summarize_player(world, world.player()),
        actors: others.map(summarize_actor).collect(),
        visible: visible_rows(world),
        messages: world.log.iter().map(ToString::to_string).collect(),
        faults: world.faults.iter().map(summarize_fault).collect(),
        encounter: world.encounters.open.as_ref().map(summarize_encounter),
    }
}

fn summarize_player(world: &World, player: &Actor) -> PlayerSummary {
    PlayerSummary {
        x: player.pos.x,
        y: player.pos.y,
        hp: player.hp,
        max_hp: player.builtin_stat(BuiltinStat::MaxHp),
        gold: player.builtin_stat(BuiltinStat::Gold),
        exp: player.builtin_stat(BuiltinStat::Exp),
        items: world.carried(player).map(|item| summarize_item(world, item)).collect(),
    }
}

fn summarize_item(world: &World, item: &Item) -> ItemSummary {
    ItemSummary {
        id: item.id.0,
        kind: item.kind.to_string(),
        name: world.item_name(item).to_string(),
        count: item.count,
        equipped: item.equipped,
    }
}

fn name_of_question(question: &Question) -> String {
    let name = match question {
        Question::Item(_) => "item",
        Question::Cell(_) => "cell",
        Question::Direction => "direction",
        Question::Number(..) => "number",
        _ => "text",
    };
    name.into()
}

fn summarize_actor(actor: &Actor) -> ActorSummary {
    ActorSummary {
        id: actor.id.0,
        kind: actor.kind.to_string(),
        x: actor.pos.x,
        y: actor.pos.y,
        hp: actor.hp,
    }
}

fn summarize_fault(fault: &Fault) -> FaultSummary {
    FaultSummary {
        mod_id: fault.part.owner().into(),
        hook: fault.hook.to_string(),
        turn: fault.turn,
        cause: fault.cause.name().into(),
        detail: fault.detail.to_string(),
        part: fault.part.name().into(),
        actor: fault.actor.map(|actor| actor.0),
    }
}

fn summarize_encounter(open: &OpenEncounter) -> EncounterSummary {
    let options = open.options.iter().map(|offer| OptionSummary {
        id: offer.id.to_string(),
        text: offer.text.to_string(),
        unavailable: offer.unavailable.as_deref().map(String::from),
        details: offer.details.to_string(),
        price: offer.price.to_string(),
        asks: offer.question.as_ref().map(name_of_question),
    });
    EncounterSummary {
        id: open.trigger.encounter.to_string(),
        text: open.text.to_string(),
        options: options.collect(),
    }
}

fn visible_rows(world: &World) -> Vec<String> {
    let bounds = world.here.bounds();
    let sight = sight_of(world, ActorId::PLAYER);
    let mut rows = Vec::new();
    for y in 0..bounds.height {
        let digit = |x| if sight.get(Pos::new(x, y)) == Some(&true) { '1' } else { '0' };
        rows.push((0..bounds.width).map(digit).collect());
    }
    rows
}
