//! Whose behaviours hear each event.
//!
//! This is in the SDK, and not in the engine, because only here can a match on [`Event`] be
//! exhaustive. A new event does not compile until it has an audience.

use crate::{ActorId, Event, ItemId, Pos};

/// The things that an event concerns. Their behaviours hear it in the order of these fields.
#[derive(Debug, Clone, Copy, Default)]
pub struct Audience {
    pub item: Option<ItemId>,
    pub cell: Option<Pos>,
    /// Whether the actor that stands on `cell` hears it too.
    pub includes_occupant: bool,
    /// The actor that the event is chiefly about.
    pub subject: Option<ActorId>,
    pub other_actors: [Option<ActorId>; 2],
}

impl Audience {
    pub fn of(event: &Event) -> Self {
        let nobody = Self::default();
        match event {
            Event::Moved { actor, .. }
            | Event::Damaged { target: actor, .. }
            | Event::Spawned { actor }
            | Event::Stranded { actor }
            | Event::Status { actor, .. }
            | Event::StatChanged { actor, .. } => Self { subject: Some(*actor), ..nobody },
            Event::Attacked { attacker, target, .. } => {
                Self { subject: Some(*attacker), other_actors: [Some(*target), None], ..nobody }
            }
            Event::Died { actor, .. } => Self { subject: Some(actor.id), ..nobody },
            Event::Used { usage } => Self { subject: Some(usage.user), ..nobody },
            Event::Arrived { .. } | Event::Chose { .. } | Event::Ended { .. } => {
                Self { other_actors: [Some(ActorId::PLAYER), None], ..nobody }
            }
            Event::ItemMoved { item, from } => {
                Self { item: Some(item.id), other_actors: [item.holder, *from], ..nobody }
            }
            Event::Equipped { actor, item, .. } => {
                Self { item: Some(*item), subject: Some(*actor), ..nobody }
            }
            Event::Landed { item, hit, .. } => Self {
                item: Some(item.id),
                cell: Some(item.pos),
                other_actors: [*hit, None],
                ..nobody
            },
            Event::TileChanged { pos, .. } => {
                Self { cell: Some(*pos), includes_occupant: true, ..nobody }
            }
            Event::Signal { signal } => Self {
                item: signal.item,
                cell: signal.pos,
                other_actors: [signal.actor, None],
                ..nobody
            },
            Event::Unknown => nobody,
        }
    }
}
