//! Where damage comes from, and the deaths that it causes.

use crate::ActorId;

crate::choice! {
    /// Where damage, or a death, came from.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub enum DamageSource {
        /// An attack, by [`Action::Attack`](crate::Action::Attack).
        1 => Blow,
        /// A thrown item, or what its behaviours did as it landed.
        2 => Throw,
        /// An ability, a used item, or something that a monster's brain asked for.
        3 => Ability,
        /// A field, such as fire.
        4 => Field,
        /// A fall.
        5 => Fall,
        /// Anything else, such as a status, a trap or an encounter.
        6 => Other,
    }
}

crate::record! {
    /// A death that is about to happen. The actor is still on the level.
    #[non_exhaustive]
    pub struct Death {
        /// Who is dying.
        pub actor: ActorId,
        /// Who is answerable.
        pub by: Option<ActorId>,
        /// What it came from.
        pub source: DamageSource,
    }
}
