//! Actors as a hook sees them, and as it asks for new ones.

use crate::{ActorId, GroupId, Id, Pos};

crate::record! {
    /// The player or a monster, as it was when the hook began.
    /// [`Context::stat`](crate::Context::stat) gives its other numbers.
    #[non_exhaustive]
    pub struct Actor {
        /// Its id, which stays the same for the whole run.
        pub id: ActorId,
        /// Its `[monster]` definition.
        pub kind: Id,
        /// Where it stands.
        pub pos: Pos,
        /// Its hit points.
        pub hp: i32,
        /// The most hit points it can have.
        pub max_hp: i32,
        /// Whether it is an ally, a neutral or an enemy of the hook's own actor, or of the player
        /// if the hook has none.
        pub stance: Stance,
        /// The faction that it belongs to.
        pub faction: Id,
        /// The group that it was placed with. An actor that was placed alone has a group to itself.
        pub group: GroupId,
        /// Whether it sleeps. A sleeper's brain is not called.
        pub asleep: bool,
        /// Whether only its allies can see it.
        pub hidden: bool,
        /// Its definition's tags, and its own.
        pub tags: Vec<Id>,
        /// Its statuses and perks.
        pub statuses: Vec<Id>,
    }
}

impl Actor {
    /// Whether it is the player.
    pub fn is_player(&self) -> bool {
        self.id == ActorId::PLAYER
    }

    /// Whether its stance is [`Stance::Enemy`].
    pub fn is_enemy(&self) -> bool {
        self.stance == Stance::Enemy
    }

    /// Whether its stance is [`Stance::Ally`].
    pub fn is_ally(&self) -> bool {
        self.stance == Stance::Ally
    }

    /// Whether it has `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own_tag| **own_tag == *tag)
    }

    /// Whether it has the status or perk `status`.
    pub fn has_status(&self, status: &str) -> bool {
        self.statuses.iter().any(|own_status| own_status.is(status))
    }

    /// Its hit points, in percent of the most it can have.
    pub fn health_percent(&self) -> i32 {
        (i64::from(self.hp) * 100 / i64::from(self.max_hp.max(1))) as i32
    }
}

crate::choice! {
    /// Whether two factions are allies, neutral or enemies.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub enum Stance {
        /// They are the same faction, or one lists the other under `allies`.
        1 => Ally,
        /// One lists the other under `neutral`.
        2 => Neutral,
        /// They are neither allies nor neutral.
        3 => Enemy,
    }
}

crate::record! {
    /// A sound that an actor heard. Walls do not stop it.
    #[non_exhaustive]
    pub struct Noise {
        /// Where it was made.
        pub pos: Pos,
        /// What kind of sound it was, such as `howl`. The sound that the game itself makes is
        /// `fight`.
        pub label: Id,
        /// Who made it, if anyone.
        pub by: Option<ActorId>,
    }
}

crate::record! {
    /// A monster to be made. It appears on the free cell nearest to `pos`.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let guard = Spawn::new("core:skeleton", Pos::new(4, 2)).asleep().carrying("key");
    /// ```
    #[non_exhaustive]
    pub struct Spawn {
        /// Its `[monster]` definition.
        pub kind: Id,
        /// Where it should stand.
        pub pos: Pos,
        /// Whether it starts asleep. With `None`, its definition decides.
        pub asleep: Option<bool>,
        /// Whether it starts hidden. With `None`, its definition decides.
        pub hidden: Option<bool>,
        /// Its faction. With `None`, its definition decides.
        pub faction: Option<Id>,
        /// Its brain. With `None`, its definition decides.
        pub brain: Option<Id>,
        /// The group it joins.
        pub group: Option<GroupId>,
        /// Its hit points. With `None`, its definition decides.
        pub hp: Option<i32>,
        /// What it carries besides its definition's items.
        pub items: Vec<Id>,
    }
}

impl Spawn {
    /// Describes a monster of `kind` near `pos`, which is otherwise just as its definition says.
    pub fn new(kind: impl Into<Id>, pos: Pos) -> Self {
        Self { kind: kind.into(), pos, ..Self::default() }
    }

    /// Makes it start asleep.
    pub fn asleep(self) -> Self {
        Self { asleep: Some(true), ..self }
    }

    /// Makes it start hidden.
    pub fn hidden(self) -> Self {
        Self { hidden: Some(true), ..self }
    }

    /// Puts it in another faction.
    pub fn faction(self, faction: impl Into<Id>) -> Self {
        Self { faction: Some(faction.into()), ..self }
    }

    /// Gives it another brain.
    pub fn brain(self, brain: impl Into<Id>) -> Self {
        Self { brain: Some(brain.into()), ..self }
    }

    /// Puts it in a group.
    pub fn group(self, group: GroupId) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Sets its hit points.
    pub fn hp(self, hp: i32) -> Self {
        Self { hp: Some(hp), ..self }
    }

    /// Adds an item to what it carries.
    pub fn carrying(mut self, item: impl Into<Id>) -> Self {
        self.items.push(item.into());
        self
    }
}
