//! Plays an encounter that is written in data.

use super::{Teller, Told};
use crate::content::expr::{Condition, Read, Scope, Statement, Verb};
use crate::content::{Def, EncounterDef, OptionDef};
use crate::rules::dice::DiceKey;
use crate::rules::play::Play;
use crate::world::{EncounterTrigger, World};
use shiver_sdk::abi::{Offer, Page};
use shiver_sdk::{ActorId, Effect, Id, ItemId, Spawn, Text};
use std::sync::Arc;

const PLAYER: ActorId = ActorId::PLAYER;
/// The most items or monsters that one command deals in.
const COUNT: i32 = 26;

pub(super) struct Written {
    pub def: Arc<Def<EncounterDef>>,
    pub invitation: EncounterTrigger,
}

/// The key of an encounter's dice. It changes with each choice and each of the player's actions,
/// so that the same answer in the same place has the same result.
pub(super) fn key(world: &World, encounter: &str, purpose: &str) -> DiceKey {
    DiceKey::of(world, world.player(), purpose).and_text(encounter).and(world.encounters.choices)
}

pub(super) fn in_scope<T>(world: &World, key: DiceKey, work: impl FnOnce(&Scope) -> T) -> T {
    work(&Scope { read: &|read| world.read(read), dice: key.dice() })
}

pub(super) fn holds(prereq: &Option<Condition>, scope: &Scope) -> bool {
    prereq.as_ref().is_none_or(|prereq| prereq.value(scope) != 0)
}

fn weights(option: &OptionDef, scope: &Scope) -> Vec<i32> {
    option.results.iter().map(|result| result.weight.value(scope)).collect()
}

/// A step as it would be shown now, if the encounter has it.
pub(super) fn page(world: &World, id: &Id, def: &EncounterDef, step: &str) -> Option<Page> {
    let ((text, options), key) = (def.step(step)?, key(world, id, "page"));
    let offer = |option: &OptionDef| {
        in_scope(world, key.and_text(&option.id), |scope| {
            let can_happen = weights(option, scope).iter().any(|&weight| weight > 0);
            let unavailable = match holds(&option.prereq, scope) && can_happen {
                true => None,
                false => Some(option.unavailable.as_ref()?.text(scope)),
            };
            Some(Offer {
                id: option.id.clone(),
                text: option.text.text(scope),
                unavailable,
                ..Offer::default()
            })
        })
    };
    let mut options: Vec<Offer> = options.iter().filter_map(offer).collect();
    if options.is_empty() {
        // With no options at all the page would read as the end, and its text never be asked about.
        options.push(Offer {
            id: "leave".into(),
            unavailable: Some(Text::default()),
            ..Offer::default()
        });
    }
    Some(Page { text: in_scope(world, key, |scope| text.text(scope)), options, ..Page::default() })
}

/// Each result of an option of the open encounter, with its exact chance. `None` if it is in code.
pub fn chances(world: &World, option: &str) -> Option<Vec<(Text, f64)>> {
    let meeting = world.encounters.open.as_ref()?;
    let id = &meeting.trigger.encounter;
    let (_, options) = world.defs.encounters.get(id)?.step(&meeting.step)?;
    let Some(option) = options.iter().find(|it| *it.id == *option).filter(|_| !meeting.is_stuck)
    else {
        return Some(vec![(Text::default(), 1.0)]);
    };
    in_scope(world, key(world, id, "odds"), |scope| {
        let weights: Vec<f64> =
            weights(option, scope).into_iter().map(|it| it.max(0).into()).collect();
        let total: f64 = weights.iter().sum();
        let results = option.results.iter().zip(weights);
        Some(results.map(|(result, weight)| (result.text.text(scope), weight / total)).collect())
    })
}

impl Written {
    fn told(&self, play: &Play, step: &str, result: Text) -> Option<Told> {
        let page = page(play.world, &self.invitation.encounter, &self.def, step)?;
        Some((Page { result, ..page }, step.into()))
    }

    fn obey(&self, play: &mut Play, statement: &Statement, key: DiceKey) {
        let (Statement::Set(_, formula)
        | Statement::Add(_, formula)
        | Statement::Do(.., Some(formula))) = statement
        else {
            return self.effects(play, statement, None);
        };
        let number = in_scope(play.world, key, |scope| formula.value(scope));
        self.effects(play, statement, Some(number));
    }

    fn effects(&self, play: &mut Play, statement: &Statement, number: Option<i32>) {
        let n = number.unwrap_or(1);
        let (count, world) = (n.clamp(0, COUNT) as usize, &*play.world);
        let effects: Vec<Effect> = match statement.clone() {
            Statement::Set(Read::Stat(stat), _) => vec![Effect::set_stat(PLAYER, stat, n)],
            Statement::Add(Read::Stat(stat), _) => vec![Effect::change_stat(PLAYER, stat, n)],
            Statement::Set(Read::Flag(flag), _) => vec![Effect::set_flag(flag, n)],
            Statement::Add(ref read @ Read::Flag(ref flag), _) => {
                vec![Effect::set_flag(flag.clone(), world.read(read).saturating_add(n))]
            }
            Statement::Do(Verb::Give, kind, _) => (0..count)
                .map(|_| Effect::give(ItemId(play.reserve(1)), kind.clone(), PLAYER.into()))
                .collect(),
            Statement::Do(Verb::Take, kind, _) => {
                let mut items: Vec<_> =
                    world.carried(world.player()).filter(|it| it.kind == kind).collect();
                items.sort_by_key(|item| item.equipped);
                items.iter().take(count).map(|item| Effect::take_item(item.id, None)).collect()
            }
            Statement::Do(Verb::Apply, status, _) if world.defs.statuses.get(&status).is_some() => {
                // The coming turn is the first of them.
                let turns = number.map(|turns| turns.clamp(1, 1_000_000) as u32 - 1);
                (n > 0).then(|| Effect::add_status(PLAYER, status, turns)).into_iter().collect()
            }
            Statement::Do(Verb::Cure, status, _) => vec![Effect::remove_status(PLAYER, status)],
            Statement::Do(Verb::Spawn, kind, _) => {
                let (pos, first) = (world.player().pos, play.reserve(count));
                let spawn = Spawn::new(kind, pos).group(shiver_sdk::GroupId(first));
                (first..)
                    .take(count)
                    .map(|id| Effect::spawn(ActorId(id), spawn.clone().into()))
                    .collect()
            }
            Statement::Do(Verb::Start, encounter, _) => vec![Effect::start_encounter(encounter)],
            _ => Vec::new(),
        };
        effects.into_iter().for_each(|effect| play.land(effect, &self.invitation.owner()));
    }
}

impl Teller for Written {
    fn start(&self, play: &mut Play) -> Option<Told> {
        self.told(play, EncounterDef::START, Text::default())
    }

    fn answer(&self, play: &mut Play, step: &Id, offer: &Offer) -> Option<Told> {
        let option = self.def.step(step)?.1.iter().find(|option| option.id == offer.id)?;
        let key = key(play.world, &self.invitation.encounter, "result").and_text(&option.id);
        let (result, text) = in_scope(play.world, key, |scope| {
            let result =
                &option.results[crate::rules::dice::draw(&scope.dice, &weights(option, scope))?];
            Some((result, result.text.text(scope)))
        })?;
        play.narrate(&text);
        play.spares_player = !result.lethal;
        for (statement, n) in result.effect.iter().zip(0_u32..) {
            self.obey(play, statement, key.and(n));
        }
        // The next step's words and options must see all that comes of these.
        play.wind_up();
        match &result.next {
            Some(next) => self.told(play, next, text),
            None => Some((Page { result: text, ..Page::default() }, Id::default())),
        }
    }
}
