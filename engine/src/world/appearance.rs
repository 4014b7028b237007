//! What the player is shown of an actor or an item, once every override is laid over its definition.

use super::stats::StatCalculator;
use super::{Actor, Item, WorldState};
use crate::content::{Color, DefInfo, Glyph};
use crate::words::Noun;
use shiver_sdk::{Category, Id, Overrides, Text};

/// All that a screen may tell of a thing, unless it `is_kind_known`.
#[derive(Debug, Clone, PartialEq)]
pub struct Appearance {
    pub name: Text,
    pub glyph: char,
    pub color: Color,
    pub description: Text,
    /// Whether the player knows which definition the thing has.
    pub is_kind_known: bool,
}

impl Appearance {
    fn lay_over(&mut self, overrides: &Overrides, hides_kind: bool) {
        if hides_kind && self.is_kind_known {
            self.is_kind_known = false;
            self.description = Text::default();
        }
        if let Some(name) = &overrides.name {
            self.name = name.clone();
        }
        if let Some(description) = &overrides.description {
            self.description = description.clone();
        }
        // A recording is untrusted, so what a hook's reply was checked for is checked again.
        if let Some(Ok(glyph)) = overrides.glyph.map(|glyph| Glyph::parse(&glyph.to_string())) {
            self.glyph = glyph.0;
        }
        if let Some(Ok(color)) = overrides.color.as_deref().map(Color::parse) {
            self.color = color;
        }
    }
}

/// One thing's definition, and its own overrides.
struct Layers<'a> {
    category: Category,
    kind: &'a Id,
    about: &'a DefInfo,
    glyph: Glyph,
    color: Color,
    own: Option<&'a Overrides>,
}

impl WorldState {
    pub fn actor_appearance(&self, actor: &Actor) -> Appearance {
        self.appearance(&Layers {
            category: Category::Monster,
            kind: &actor.kind,
            about: &actor.def.about,
            glyph: actor.def.glyph,
            color: actor.def.color,
            own: actor.overrides.as_deref(),
        })
    }

    /// A corpse is named after its monster, unless it has a name of its own.
    pub fn item_appearance(&self, item: &Item) -> Appearance {
        let own = item.overrides.as_deref();
        let mut appearance = self.appearance(&Layers {
            category: Category::Item,
            kind: &item.kind,
            about: &item.def.about,
            glyph: item.def.glyph,
            color: item.def.color,
            own,
        });
        if let Some(monster) = &item.corpse_of
            && own.is_none_or(|own| own.name.is_none())
        {
            let monster = self.kind_name(Category::Monster, monster);
            appearance.name = Text::clipped(&format!("{monster} {}", appearance.name));
        }
        appearance
    }

    /// What the player calls `actor`.
    pub fn actor_name(&self, actor: &Actor) -> Text {
        self.actor_appearance(actor).name
    }

    pub fn actor_noun(&self, actor: &Actor) -> Noun {
        actor.def.about.noun_called(self.actor_name(actor))
    }

    pub fn item_noun(&self, item: &Item) -> Noun {
        item.def.about.noun_called(self.item_name(item))
    }

    /// The noun of `item`, whose name has its count if it is a stack.
    pub fn stack_noun(&self, item: &Item) -> Noun {
        Noun { name: self.stack_name(item), ..self.item_noun(item) }
    }

    /// What the player calls one of `item`.
    pub fn item_name(&self, item: &Item) -> Text {
        self.item_appearance(item).name
    }

    /// What the player calls `item`, with its count if it is a stack.
    pub fn stack_name(&self, item: &Item) -> Text {
        let name = self.item_name(item);
        if item.count == 1 { name } else { Text::clipped(&format!("{name} ×{}", item.count)) }
    }

    /// What the player calls a kind of item, or else of monster.
    pub fn kind_name(&self, category: Category, kind: &Id) -> Text {
        match self.overrides_of_kind(category, kind).and_then(|overrides| overrides.name.clone()) {
            Some(name) => name,
            None if category == Category::Item => self.defs.items.name(kind),
            None => self.defs.monsters.name(kind),
        }
    }

    pub fn overrides_of_kind(&self, category: Category, kind: &Id) -> Option<&Overrides> {
        if self.kind_overrides.is_empty() {
            return None;
        }
        self.kind_overrides.get(&(category, kind.clone()))
    }

    /// Whether something that the player has not learnt may be changing the stats of `actor`.
    pub fn has_secrets(&self, actor: &Actor) -> bool {
        let mut items = self.carried(actor).filter(|item| item.is_in_effect());
        is_secret(&actor.overrides)
            || items.any(|item| is_secret(&item.overrides) || !self.is_kind_of_item_known(item))
    }

    pub fn is_kind_of_item_known(&self, item: &Item) -> bool {
        let has_no_overrides = item.overrides.is_none() && self.kind_overrides.is_empty();
        has_no_overrides || self.item_appearance(item).is_kind_known
    }

    pub fn is_kind_of_actor_known(&self, actor: &Actor) -> bool {
        let has_no_overrides = actor.overrides.is_none() && self.kind_overrides.is_empty();
        has_no_overrides || self.actor_appearance(actor).is_kind_known
    }

    /// A stat as the player would work it out, from only what has been learnt.
    pub fn known_stat(&self, actor: &Actor, stat: &str) -> Option<i32> {
        if !self.is_kind_of_actor_known(actor) && !actor.is_player() {
            return None;
        }
        if !self.has_secrets(actor) || stat == "hp" {
            return self.stat(actor, stat);
        }
        let is_known = |item: &Item| self.is_kind_of_item_known(item);
        let calculator = StatCalculator { only_known: Some(&is_known), ..self.stat_calculator() };
        Some(calculator.modified(actor, stat)?.min(*self.stat_range(actor, stat)?.end()))
    }

    fn appearance(&self, layers: &Layers) -> Appearance {
        let mut appearance = Appearance {
            name: layers.about.name.clone(),
            glyph: layers.glyph.0,
            color: layers.color,
            description: layers.about.description.clone(),
            is_kind_known: true,
        };
        if let Some(of_kind) = self.overrides_of_kind(layers.category, layers.kind) {
            appearance.lay_over(of_kind, of_kind.name.is_some());
        }
        if let Some(own) = layers.own {
            appearance.lay_over(own, own.is_secret && own.glyph.is_some());
        }
        appearance
    }
}

fn is_secret(overrides: &Option<Box<Overrides>>) -> bool {
    overrides.as_ref().is_some_and(|overrides| overrides.is_secret)
}

/// A thing's own overrides, without what the player has yet to learn of them.
pub fn known_overrides(own: Option<&Overrides>) -> Overrides {
    let mut known = own.cloned().unwrap_or_default();
    if known.is_secret {
        known.modifiers.clear();
        known.tags.clear();
        known.is_secret = false;
    }
    known
}
