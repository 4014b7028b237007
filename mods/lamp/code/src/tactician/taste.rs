//! What a bot thinks that perks and gear are worth.

use crate::owner::number_of;
use shiver_sdk::prelude::*;

/// The perks, the best first.
const PERKS: &[&str] = &[
    "hardened",
    "tough",
    "dogged",
    "strong",
    "nimble",
    "bully",
    "deadeye",
    "keen",
    "stoked",
    "merciless",
    "salamander",
    "kindler",
    "millstone",
    "hale",
    "quickened",
    "beachcomber",
    "pinning",
    "slippery",
    "distiller",
    "ambusher",
    "dervish",
    "pyre",
    "juggler",
    "ricochet",
    "battering",
    "light_footed",
];
/// The tags of the three slots.
pub const SLOTS: [&str; 3] = ["wielded", "worn", "band"];
const FAVOURED_PERK_BONUS: usize = 100;
const FAVOURED_GEAR_BONUS: i32 = 20;
const HONING_BONUS: i32 = 10;

/// The build that a bot favours, if any.
#[derive(Clone, Copy)]
pub struct Taste(pub Option<&'static str>);

impl Taste {
    /// `option` is a level-up's, such as `lamp_tough`.
    pub fn of_perk(self, cx: &Context, option: &str) -> usize {
        let name = option.strip_prefix("lamp_").unwrap_or(option);
        let Some(place) = PERKS.iter().position(|perk| *perk == name) else { return 0 };
        let perk = cx.definition(Category::Status, name).unwrap_or_default();
        PERKS.len() - place + if self.favours(&perk) { FAVOURED_PERK_BONUS } else { 0 }
    }

    /// It goes by the pedlar's prices.
    pub fn of_kind(self, kind: &Definition) -> i32 {
        number_of(kind, "worth") + if self.favours(kind) { FAVOURED_GEAR_BONUS } else { 0 }
    }

    fn of_item(self, cx: &Context, item: &Item) -> i32 {
        let overrides = cx.overrides(item);
        let honing = overrides.modifier_of("attack") + overrides.modifier_of("armour");
        let kind = cx.definition(Category::Item, &item.kind).unwrap_or_default();
        self.of_kind(&kind) + HONING_BONUS * honing
    }

    /// The best of `pack` that has `tag`, and its worth.
    pub fn best_tagged<'a>(
        self,
        cx: &Context,
        pack: &'a [Item],
        tag: &str,
    ) -> Option<(&'a Item, i32)> {
        let tagged = pack.iter().filter(|item| item.has_tag(tag));
        tagged
            .map(|item| (item, self.of_item(cx, item)))
            .max_by_key(|&(item, worth)| (worth, item.equipped))
    }

    /// How much better off a piece of gear would leave the player than what is in `pack`.
    pub fn gain_from(self, cx: &Context, pack: &[Item], kind: &Definition) -> i32 {
        // Charms share their charge and lines share their coiling, so a second adds little.
        let class = SLOTS.into_iter().chain(["trinket", "tethered"]).find(|tag| kind.has_tag(tag));
        let best = class.and_then(|tag| self.best_tagged(cx, pack, tag));
        self.of_kind(kind) - best.map_or(0, |(_, worth)| worth)
    }

    fn favours(self, definition: &Definition) -> bool {
        self.0.is_some_and(|build| definition.has_tag(build))
    }
}
