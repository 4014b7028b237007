//! Attacks, damage and death.

use crate::content::BuiltinStat::{Armour, Attack, Block, Crit, CritMultiplier, Exp, Miss, Spread};
use crate::rules::dice::DiceKey;
use crate::rules::hooks::Intercept;
use crate::rules::play::{Play, by};
use crate::world::{Actor, LogLine, Tone, Word, World, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Effect, Id, ItemId, Strike, Text};

/// How far the sound of a blow carries.
const DIN: i32 = 4;

/// The lowest roll that does not miss, and the lowest and highest that are ordinary hits. One who is
/// asleep or helpless is never missed and never blocks.
fn bands(world: &World, attacker: &Actor, target: &Actor) -> [i32; 3] {
    let is_open = target.asleep || world.helplessness(target).is_some();
    let [misses, blocks] =
        if is_open { [0, 0] } else { [attacker.number(Miss), target.number(Block)] };
    [misses, misses + blocks, world.game.dice.0 - attacker.number(Crit)]
}

/// What `roll` means. From the bottom up the rolls miss, are blocked, hit for ever more, and are
/// critical.
pub(super) fn judge(world: &World, attacker: &Actor, target: &Actor, roll: i32) -> (Strike, i32) {
    let [misses, first_hit, last_hit] = bands(world, attacker, target);
    let (least, spread) = (attacker.number(Attack), attacker.number(Spread));
    let (strike, damage) = match roll {
        _ if roll < misses => return (Strike::Miss, 0),
        _ if roll < first_hit => return (Strike::Block, 0),
        _ if roll > last_hit => {
            (Strike::Critical, (least + spread) * attacker.number(CritMultiplier))
        }
        _ => {
            let share = i64::from(roll - first_hit) * i64::from(spread + 1)
                / i64::from(last_hit - first_hit + 1);
            (Strike::Hit, least + share as i32)
        }
    };
    (strike, (damage - target.number(Armour)).max(damage.min(1)))
}

/// A blow's damage as an effect. Its type is the weapon's, or else the attacker's own.
pub(super) fn blow(world: &World, attacker: &Actor, target: ActorId, amount: i32) -> Effect {
    let weapon = world
        .carried(attacker)
        .filter(|item| item.equipped)
        .find_map(|item| item.def.damage.as_ref());
    let kind = weapon.or(attacker.def.damage.as_ref()).map(|kind| kind.0.clone());
    Effect::damage(target, amount, kind, Some(attacker.id))
}

/// What `target` takes of `amount` after its resistance to `kind`.
pub(super) fn resisted(world: &World, target: &Actor, amount: i32, kind: Option<&Id>) -> i32 {
    let stat =
        kind.and_then(|kind| world.defs.damages.get_even_if_absent(kind)?.resisted_by.as_ref());
    let percent = stat.and_then(|stat| world.stat(target, stat)).unwrap_or(0).clamp(-900, 100);
    (i64::from(amount) * i64::from(100 - percent) / 100) as i32
}

impl Play<'_> {
    pub(super) fn attack(&mut self, id: ActorId, target: ActorId) {
        let (Some(attacker), Some(victim)) = (self.world.actor(id), self.world.actor(target))
        else {
            return;
        };
        let roll =
            DiceKey::of(self.world, attacker, "attack").dice().roll(0..=self.world.game.dice.0);
        let (strike, amount) = judge(self.world, attacker, victim, roll);
        let (damage, pos) = (blow(self.world, attacker, target, amount), victim.pos);
        let [_, first_hit, last_hit] = bands(self.world, attacker, victim);
        let swing = Swing { by: id, strike, roll, is_high: roll * 2 > first_hit + last_hit };
        self.expose(id);
        self.expose(target);
        self.announce(shiver_sdk::Event::attacked(id, target, strike));
        match strike.landed().then(|| self.intercept_effect(damage)) {
            None => self.report_swing(swing, target, 0),
            Some(Some(Effect::Damage { target, amount, kind, by: agent, .. })) => {
                self.damage(target, amount, kind, agent, Harm::Blow(swing));
            }
            Some(other) => {
                self.report(id, target, "{a} {a:hit|hits} {b}, to no effect.", 0, Some(roll));
                other.into_iter().for_each(|effect| self.take_effect(effect, &by(id)));
            }
        }
        self.land(Effect::noise(pos, DIN, "fight".into()), &by(id));
    }

    fn expose(&mut self, actor: ActorId) {
        if self.world.hidden(actor) {
            self.emit(WorldEvent::HiddenSet { actor, hidden: false });
        }
    }

    fn report_swing(&mut self, swing: Swing, target: ActorId, amount: i32) {
        let game = self.world.game.clone();
        let (own, usual) = match (swing.strike, &game.blows) {
            (Strike::Miss, blows) => (&blows.miss, "{a} {a:miss|misses} {b}."),
            (Strike::Block, blows) => (&blows.block, "{b} {b:block|blocks} {a}."),
            (Strike::Critical, blows) => {
                (&blows.critical, "{a} {a:hit|hits} {b} critically for {n}!")
            }
            (_, blows) => (
                if swing.is_high { &blows.high } else { &blows.low },
                "{a} {a:hit|hits} {b} for {n}.",
            ),
        };
        self.report(swing.by, target, own.as_deref().unwrap_or(usual), amount, Some(swing.roll));
    }

    fn report(&mut self, a: ActorId, b: ActorId, template: &str, amount: i32, roll: Option<i32>) {
        let tone = match (amount, a, b) {
            (1.., _, ActorId::PLAYER) => Tone::Bad,
            (1.., ActorId::PLAYER, _) => Tone::Good,
            _ => Tone::Plain,
        };
        let (a, b) = (self.word(a), self.word(b));
        let n = ("n", Word::Number(amount));
        match roll.filter(|_| template.contains("{roll")) {
            _ if (&a, &b) == (&Word::Unseen, &Word::Unseen) => {}
            Some(roll) => {
                self.say(tone, template, [("a", a), ("b", b), n, ("roll", Word::Number(roll))])
            }
            None => self.say(tone, template, [("a", a), ("b", b), n]),
        }
    }

    pub(in crate::rules) fn damage(
        &mut self,
        id: ActorId,
        amount: i32,
        kind: Option<Id>,
        agent: Option<ActorId>,
        harm: Harm,
    ) {
        let Some(target) = self.world.actor(id).filter(|_| !self.is_over()) else { return };
        let most = if self.spares_player && target.is_player() {
            (target.hp - 1).max(0)
        } else {
            i32::MAX
        };
        let amount = resisted(self.world, target, amount, kind.as_ref()).min(most);
        let (is_fatal, type_name) = (
            amount >= target.hp.max(1),
            kind.as_ref().map(|kind| self.world.defs.damages.name(kind)),
        );
        self.expose(id);
        match (harm, &type_name) {
            (Harm::Blow(swing), _) => self.report_swing(swing, id, amount),
            _ if amount == 0 => {}
            (_, Some(name)) => self.report(
                id,
                id,
                &format!(
                    "{{b}} {{b:take|takes}} {{n}} {} damage.",
                    name.chars().take(60).collect::<String>()
                ),
                amount,
                None,
            ),
            (_, None) => self.report(id, id, "{b} {b:take|takes} {n} damage.", amount, None),
        }
        if amount > 0 {
            let owner = if let Harm::Effect(owner) = harm { owner.kind.as_ref() } else { None };
            let source = agent
                .and_then(|id| self.world.actor(id))
                .map(|it| &it.kind)
                .or(owner)
                .or(kind.as_ref())
                .cloned();
            self.emit(WorldEvent::Damaged { actor: id, amount, source });
            self.announce(shiver_sdk::Event::damaged(id, amount, kind, agent));
        }
        if is_fatal {
            let owner = if let Harm::Effect(owner) = harm { Some(owner) } else { None };
            // A status's name is an adjective, so it cannot stand as the killer.
            let is_status = |owner: &&Owner| {
                owner
                    .kind
                    .as_ref()
                    .is_some_and(|it| self.world.defs.statuses.get_even_if_absent(it).is_some())
            };
            let cause = owner
                .filter(|it| !is_status(it) || type_name.is_none())
                .and_then(|it| self.name_of(it));
            self.die(id, agent, cause.or(type_name));
        } else {
            self.wake(id);
        }
    }

    /// The name of the definition whose behaviour did something.
    pub(in crate::rules) fn name_of(&self, owner: &Owner) -> Option<Text> {
        let (kind, defs) = (owner.kind.as_ref()?, &self.world.defs);
        if self.world.encounters.open.as_ref().is_some_and(|it| it.trigger.encounter == *kind) {
            return Some(defs.encounters.name(kind));
        }
        let status = defs.statuses.get_even_if_absent(kind).map(|def| &def.about);
        let about = match owner {
            Owner { cell: Some(_), .. } => {
                defs.tiles.get_even_if_absent(kind).map(|def| &def.about)
            }
            Owner { item: Some(_), .. } => {
                defs.items.get_even_if_absent(kind).map(|def| &def.about)
            }
            Owner { actor: None, .. } => defs.fields.get_even_if_absent(kind).map(|def| &def.about),
            _ => status.or(defs.monsters.get_even_if_absent(kind).map(|def| &def.about)),
        };
        Some(about.map_or_else(|| defs.abilities.name(kind), |about| about.name.clone()))
    }

    pub(in crate::rules) fn die(
        &mut self,
        id: ActorId,
        agent: Option<ActorId>,
        cause: Option<Text>,
    ) {
        let (Some(actor), Some(last_seen)) =
            (self.world.actor(id), self.world.describe_actor(id, ActorId::PLAYER))
        else {
            return;
        };
        if actor.is_player() {
            let killer =
                agent.filter(|&agent| agent != id).and_then(|agent| self.world.actor(agent));
            let cause = killer
                .map(|killer| with_article(&killer.def.about.name))
                .or(cause.map(|it| it.to_string()));
            let template =
                if cause.is_some() { "{a} {a:were|was} killed by {cause}." } else { "{a} died." };
            let cause = Word::Plain(Text::clipped(&cause.unwrap_or_default()));
            let words = vec![("a".into(), self.word(id)), ("cause".into(), cause)];
            let text =
                LogLine { template: template.into(), words, ..LogLine::default() }.to_string();
            return self.end_run(false, Text::clipped(&text));
        }
        let corpse = self.world.game.corpse.as_deref().filter(|_| actor.def.corpse).cloned();
        let (worth, kind, pos) = (actor.number(Exp), actor.kind.clone(), actor.pos);
        self.tell_of(id, "{a} dies.", []);
        self.announce(shiver_sdk::Event::died(last_seen, agent));
        self.remove_actor(id);
        if let Some(corpse) = corpse {
            let item = ItemId(self.reserve(1));
            self.make_item(item, corpse, pos.into(), Some(kind));
        }
        if agent == Some(ActorId::PLAYER) && worth > 0 {
            self.land(
                Effect::change_stat(ActorId::PLAYER, Exp.name().into(), worth),
                &by(ActorId::PLAYER),
            );
        }
    }

    pub(in crate::rules) fn end_run(&mut self, won: bool, text: Text) {
        if !self.is_over() {
            self.say(
                if won { Tone::Good } else { Tone::Bad },
                "{text}",
                [("text", Word::Plain(text.clone()))],
            );
            self.emit(WorldEvent::RunEnded { won, text });
        }
    }
}

/// How an attack's roll fell.
#[derive(Clone, Copy)]
pub struct Swing {
    by: ActorId,
    strike: Strike,
    roll: i32,
    /// Whether it is in the upper half of the ordinary hits.
    is_high: bool,
}

/// What damage came from, for the log.
#[derive(Clone, Copy)]
pub enum Harm<'a> {
    Blow(Swing),
    Effect(&'a Owner),
}

fn with_article(name: &str) -> String {
    match name.chars().next() {
        Some('a' | 'e' | 'i' | 'o' | 'u') => format!("an {name}"),
        Some(first) if first.is_uppercase() => name.into(),
        _ => format!("a {name}"),
    }
}
