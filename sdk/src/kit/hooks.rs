//! The methods by which a test calls each kind of hook on a map.

use super::map::Map;
use super::results::{Decision, Reaction, Shown};
use super::run::KitHost;
use crate::abi::{Brief, Choice, Layout, Occasion};
use crate::facts::{Facts, perceive, sees_cell};
use crate::hooks::{
    encode_memory, run_behaviour, run_encounter, run_generator, run_monster, run_rules,
};
use crate::wire::Bytes;
use crate::{
    Action, ActorId, Attack, AttackTable, Behaviour, Cell, DamageSource, Death, Effort, Encounter,
    Event, Generator, Grid, Input, Monster, Notice, Pos, Rules, Topic, Usage,
};

/// The `dice` of a game that does not give any.
const USUAL_DICE: i32 = 100;

/// # Calling hooks
///
/// A glyph means the first actor that is drawn as it. Afterwards a part holds what it would
/// remember in the game.
impl Map {
    /// Gives the actor one turn with `brain`.
    #[track_caller]
    pub fn decide<T: Monster>(&self, glyph: char, brain: &mut T) -> Decision {
        let actor = self.actor(glyph).id;
        let perception = perceive(self, actor).unwrap_or_default();
        let occasion = Occasion::MonsterTurn(perception.into());
        Decision::of(KitHost::owned_by(self, actor).call(run_monster::<T>, brain, occasion))
    }

    /// Starts `encounter` for the player, and returns its first step.
    pub fn start<T: Encounter>(&self, encounter: &mut T) -> Shown {
        self.call_encounter(encounter, Occasion::EncounterStart)
    }

    /// Gives `encounter` the player's `choice`, and returns its next step. The effects of its
    /// earlier steps have not changed the map.
    pub fn choose<T: Encounter>(&self, encounter: &mut T, choice: T::Choice) -> Shown {
        let value = Bytes(encode_memory(&choice));
        self.call_encounter(encounter, Occasion::EncounterChoice("choice".into(), value, None))
    }

    /// Does what [`Self::choose`] does, for a choice that asked a question.
    pub fn answer<T: Encounter>(
        &self,
        encounter: &mut T,
        choice: T::Choice,
        answer: Input,
    ) -> Shown {
        let value = Bytes(encode_memory(&choice));
        let occasion = Occasion::EncounterChoice("choice".into(), value, Some(answer));
        self.call_encounter(encounter, occasion)
    }

    fn call_encounter<T: Encounter>(&self, encounter: &mut T, occasion: Occasion) -> Shown {
        Shown::of(KitHost::unowned(self).call(run_encounter::<T>, encounter, occasion))
    }

    /// Has the player use the item of `kind` on `target`, and calls the item's `behaviour`.
    #[track_caller]
    pub fn use_item<T: Behaviour>(&self, kind: &str, behaviour: &mut T, target: Pos) -> Reaction {
        let item = self.item(kind);
        let usage = Usage {
            user: ActorId::PLAYER,
            item: Some(item.id),
            ability: None,
            target,
            cells: vec![target],
            actors: self.actor_at(target).into_iter().collect(),
        };
        let mut host = KitHost::owned_by(self, ActorId::PLAYER);
        host.owner.item = Some(item.id);
        host.owner.kind = Some(item.kind.clone());
        react(&host, behaviour, Occasion::Use(usage.into()))
    }

    /// Tells the actor's `behaviour` that the actor is about to die of `source`.
    #[track_caller]
    pub fn dying<T: Behaviour>(
        &self,
        glyph: char,
        behaviour: &mut T,
        source: DamageSource,
    ) -> Reaction {
        let actor = self.actor(glyph).id;
        let death = Death { actor, by: None, source };
        react(&KitHost::owned_by(self, actor), behaviour, Occasion::Death(death))
    }

    /// Asks the actor's `behaviour` what it adds when the player looks at the actor.
    #[track_caller]
    pub fn look<T: Behaviour>(&self, glyph: char, behaviour: &mut T) -> Reaction {
        let actor = self.actor(glyph);
        react(&KitHost::owned_by(self, actor.id), behaviour, Occasion::Look(actor.pos))
    }

    /// Tells a `behaviour` of the whole world that the run is ending.
    #[track_caller]
    pub fn end_run<T: Behaviour>(&self, behaviour: &mut T, won: bool) -> Reaction {
        react(&KitHost::unowned(self), behaviour, Occasion::Event(Event::ended(won).into()))
    }

    /// The table that the rules `T` give for a blow.
    #[track_caller]
    pub fn attack_table<T: Rules>(&self, attacker: char, target: char) -> AttackTable {
        let attack = Attack {
            attacker: self.actor(attacker).id,
            target: self.actor(target).id,
            source: DamageSource::Blow,
            is_target_helpless: self.actor(target).asleep,
            dice: USUAL_DICE,
            ..Attack::default()
        };
        match self.ask_rules::<T>(Occasion::Attack(attack.into())) {
            Some(Choice::Table(table)) => *table,
            _ => AttackTable::new(),
        }
    }

    /// The ticks that the rules `T` give for an action on ordinary ground.
    #[track_caller]
    pub fn action_time<T: Rules>(&self, glyph: char, action: Action) -> u32 {
        let effort = Effort { actor: self.actor(glyph).id, action, percent: 100 };
        number_of(self.ask_rules::<T>(Occasion::Effort(effort.into()))) as u32
    }

    /// The chance that the rules `T` give one actor to notice another at the end of a turn.
    #[track_caller]
    pub fn notice_chance<T: Rules>(&self, observer: char, target: char) -> i32 {
        let observer = self.actor(observer).id;
        let target = self.actor(target);
        let notice = Notice {
            observer,
            target: Some(target.id),
            noise: None,
            is_in_sight: sees_cell(self, observer, target.pos),
            is_target_hidden: target.hidden,
        };
        number_of(self.ask_rules::<T>(Occasion::Notice(notice.into())))
    }

    #[track_caller]
    fn ask_rules<T: Rules>(&self, occasion: Occasion) -> Option<Choice> {
        require_topic(T::TOPICS, &occasion);
        KitHost::unowned(self).call(run_rules::<T>, &mut (), occasion).choice
    }

    /// The terrain that the generator `T` makes at `depth`, starting from walls the size of this
    /// map. A level lies both above and below.
    pub fn generate<T: Generator>(&self, depth: i32) -> Grid<Cell> {
        let palette = vec![Cell::of(&self.wall)];
        let layout = Layout { palette, cells: Grid::filled(self.bounds(), 0), ..Layout::default() };
        let mut brief = Brief { level: self.level(), has_way_up: true, has_way_down: true, layout };
        brief.level.depth = depth;
        let occasion = Occasion::Generate(brief.into());
        let reply = KitHost::unowned(self).call(run_generator::<T>, &mut (), occasion);
        let Some(Choice::Level(layout)) = reply.choice else { return Grid::default() };
        Grid::from_fn(self.bounds(), |pos| layout.at(pos).cloned().unwrap_or_default())
    }
}

#[track_caller]
fn react<T: Behaviour>(host: &KitHost, behaviour: &mut T, occasion: Occasion) -> Reaction {
    require_topic(T::TOPICS, &occasion);
    Reaction::of(host.call(run_behaviour::<T>, behaviour, occasion))
}

/// A game would never make this call without the topic, so neither does the kit.
#[track_caller]
fn require_topic(topics: &[Topic], occasion: &Occasion) {
    let topic = occasion.topic().unwrap_or_default();
    assert!(topics.contains(&topic), "add `Topic::{topic:?}` to this part's `TOPICS`");
}

fn number_of(choice: Option<Choice>) -> i32 {
    if let Some(Choice::Number(number)) = choice { number } else { 0 }
}
