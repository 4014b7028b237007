//! What a patch or an `extends` can do to a definition, and the ids that a definition can hold.

mod disabled;
mod earlier_ids;
mod every_key;
mod lists;
mod loaded;
mod properties;
mod spellings;
