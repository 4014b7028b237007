//! What every game gets from the screens: commands of many turns, questions, letters and words.

mod at_the_keys;
mod errands;
mod glyphs;
mod mechanisms;
mod menus;
mod questions;
mod random_maps;
mod words;

use crate::rig::Stage;

/// A few things that behave the same in every version of the bundled games.
const PROPS: &str = "
monster.dummy = { glyph = 'd', hp = 50, brain = 'core:idle' }
monster.friend = { glyph = 'f', hp = 9, brain = 'core:idle', faction = 'player' }
monster.killer = { glyph = 'K', hp = 50, attack = 99, miss = 0, crit = 0, brain = 'core:hunter' }
faction.folk.neutral = ['player', 'monsters']
monster.hermit = { glyph = 'n', hp = 9, brain = 'core:idle', faction = 'folk' }
item.dart = { glyph = '/', thrown = 6, gather = true }
item.apple = { glyph = '!', verb = 'eat', gather = true, 'core:heals' = 1, behaviours = ['core:draught'] }
item.club = { glyph = ')', slot = 'core:hand', gather = true, modifiers = { attack = 1, miss = 10 } }
item.mace = { glyph = ')', slot = 'core:hand', modifiers = { attack = 3, spread = 1, 'core:mending' = -2 } }
item.jar = { glyph = '!', splash = 0, 'core:spills' = 'props:tar', behaviours = ['core:shatter'] }
field.tar = { glyph = '~', hazard = true, article = 'some' }
";

fn stage() -> Stage {
    Stage::default().with_data("props", PROPS)
}
