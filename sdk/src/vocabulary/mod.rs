//! The words that mods and the host share.

mod action;
mod actor;
mod definition;
pub(crate) mod effect;
mod event;
mod find;
mod harm;
mod id;
mod item;
mod message;
mod overrides;
mod question;
mod text;
mod tile;

pub use action::{Action, Refusal, Way};
pub use actor::{Actor, Noise, Spawn, Stance};
pub use definition::{Category, Definition, LevelInfo, Value};
pub use effect::{Effect, Flash, Scope};
pub use event::{Event, Signal, Strike, Topic, Usage};
pub use find::{Find, Route};
pub use harm::{DamageSource, Death};
pub use id::{ActorId, GroupId, Id, ItemId};
pub use item::{Item, Place};
pub use message::{Argument, Message};
pub use overrides::{Overrides, Subject};
pub use question::{Input, Question};
pub use text::Text;
pub use tile::{Cell, Tile};
