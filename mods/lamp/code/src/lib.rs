//! The code of The Drowned Lamp.
//!
//! Each struct in `export!` is a part that the mod's data can name, in snake case: `KnockBack` is
//! `knock_back`. A part's fields are its memory, and saves store them by name. To rename a field,
//! or change its shape, takes a `Migration`.

mod abilities;
mod builds;
mod charms;
mod encounters;
mod fortune;
mod gates;
mod growth;
mod hazards;
mod items;
mod kegs;
mod knacks;
mod knockback;
mod legacy;
mod levels;
mod monsters;
mod owner;
mod pack;
mod reprisal;
mod tactician;
mod terrain;
mod tethers;
mod tide;
mod weapons;
mod whetstones;
mod words;

use abilities::{Dash, Rally, Shove, Whirl};
use charms::Recharge;
use encounters::{Bones, Grudge, Hatch, Pedlar, Pilot, Relight, SeaChest, Strongbox, Wick};
use fortune::Fortune;
use gates::{Lever, Sluice};
use growth::{Growth, LevelUp};
use hazards::{Coals, Floundering, Vents, Web};
use items::{Blink, Chart, Coins, Flare};
use kegs::Keg;
use knacks::{Bask, Edge, Feats, Knit, OnBlow, OnDodge, OnFeat, OnLanding, OnUse, Quiver};
use legacy::{Bestiary, Logbook, Scores, SettingOut};
use levels::{Cavern, Cellar, Forge, Island, Landfall, PedlarsPitch, Puzzle, TakeShape, Variants};
use monsters::{
    Automaton, Bellows, Bellringer, BilgeRat, Boar, Bonecaller, Bosun, Brittle, Brute, Bystander,
    Cinder, Crab, Eel, Foreman, Gannet, Gassy, Ghoul, Glare, Glassblower, Harpooner, Hound, Keeper,
    Kelpie, LastLight, Leech, Lurcher, Magpie, MotherCarey, Mourner, Mutineer, OldNan, Parry,
    Pikeman, PowderMonkey, Puffer, Riveter, Siren, Slag, Spider, Split, Stoker, Strangleweed,
    Swarm, TorpedoRay, Urchin, Venom, Warning, Wrecker,
};
use reprisal::Reprisal;
use tactician::{Cutthroat, Docker, Firebug, Plodder, Tactician, Whaler};
use tethers::{Coiling, Tether};
use tide::Tide;
use weapons::{Deadeye, KnockBack, Lunge, Surprise, Sweep};
use whetstones::{Hone, Whetstone};

shiver_sdk::export! {
    // Brains, by zone.
    Bellringer, Bystander, Lurcher, Magpie,
    BilgeRat, Brute, Ghoul, Hound, Leech, Mourner, Mutineer, Pikeman, PowderMonkey, Wrecker,
    Boar, Bonecaller, Crab, Eel, Gannet, Harpooner, Kelpie, Puffer, Siren, Spider, Strangleweed,
    TorpedoRay, Urchin,
    Automaton, Bellows, Cinder, Foreman, Glassblower, Riveter, Slag, Stoker,
    Bosun, Keeper, MotherCarey, OldNan,
    // Monsters' behaviours.
    Brittle, Gassy, Glare, LastLight, Parry, Split, Swarm, Venom, Warning,
    // The player, perks and items.
    Dash, Rally, Shove, Whirl, Growth, LevelUp,
    Bask, Edge, Feats, Knit, OnBlow, OnDodge, OnFeat, OnLanding, OnUse, Quiver,
    Blink, Chart, Coiling, Coins, Flare, Hone, Keg, Recharge, Tether, Whetstone,
    Deadeye, KnockBack, Lunge, Surprise, Sweep,
    // Levels.
    Cavern, Cellar, Forge, Island, PedlarsPitch, Puzzle,
    Fortune, Landfall, Reprisal, TakeShape, Tide, Variants,
    Coals, Floundering, Lever, Vents, Web,
    // Encounters, and what the profile keeps.
    Bones, Grudge, Hatch, Pedlar, Pilot, Relight, SeaChest, Sluice, Strongbox, Wick,
    Bestiary, Logbook, Scores, SettingOut,
    // Bots.
    Cutthroat, Docker, Firebug, Plodder, Tactician, Whaler,
}
