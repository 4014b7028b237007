//! The situations on which the rules decide.

use crate::{Action, ActorId, DamageSource, Id, ItemId, Noise};

crate::record! {
    /// One actor striking at another, with a blow, a throw or an ability.
    #[non_exhaustive]
    pub struct Attack {
        /// Who strikes.
        pub attacker: ActorId,
        /// At whom.
        pub target: ActorId,
        /// How.
        pub source: DamageSource,
        /// The item that is thrown or used. A blow has none: look at what the attacker has equipped.
        pub item: Option<ItemId>,
        /// The ability that is used.
        pub ability: Option<Id>,
        /// The item's `thrown`, or the amount that was given to [`strike`](crate::Context::strike).
        /// It is 0 for a blow.
        pub amount: i32,
        /// The `[damage]` type of the weapon, the missile or the ability.
        pub kind: Option<Id>,
        /// Whether the target is asleep, or has a `helpless` status.
        pub is_target_helpless: bool,
        /// The game's `dice`, which is the highest roll of the standard rules.
        pub dice: i32,
    }
}

crate::record! {
    /// An action whose time is to be spent.
    #[non_exhaustive]
    pub struct Effort {
        /// Who acts.
        pub actor: ActorId,
        /// What it does. An action that was refused counts as [`Action::Wait`].
        pub action: Action,
        /// How long the data makes it, in percent of an ordinary action. This has the terrain's
        /// `cost` and the game's `time` in it, and not the actor's `speed`.
        pub percent: u32,
    }
}

impl Effort {
    /// The ticks that an ordinary action takes at a speed of 100. Most speeds divide it evenly.
    pub const ORDINARY_TICKS: u32 = 12_000;
}

crate::record! {
    /// A chance for one actor to notice something. A sleeper that notices wakes, and an actor that
    /// is noticed is no longer hidden.
    ///
    /// There is one whenever a sleeper hears a noise. There is also one at the end of each turn
    /// for the player and each enemy, in either direction, if the target is within the observer's
    /// `sight`, and either the observer sleeps or the target is hidden.
    #[non_exhaustive]
    pub struct Notice {
        /// Who may notice.
        pub observer: ActorId,
        /// Who may be noticed. For a noise, this is whoever made it.
        pub target: Option<ActorId>,
        /// The noise, if it is one.
        pub noise: Option<Noise>,
        /// Whether the observer can see the target's cell. This is false for a noise.
        pub is_in_sight: bool,
        /// Whether the target is hidden. This is false for a noise.
        pub is_target_hidden: bool,
    }
}
