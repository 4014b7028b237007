//! Brains: what an actor does with its turn.

use super::{Context, Memory, changed, recall};
use crate::abi::{Answer, Choice, Host, Occasion, Perception, Query, Reply, View};
use crate::wire::Bytes;
use crate::{Action, Actor, ActorId, Dir, Id, Item, Noise, Pos, Refusal, Text};
use std::ops::Deref;

/// A brain. Each monster that has it gets its own copy of the struct, kept from turn to turn.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// /// Sleeps on its hoard, and roars once.
/// #[derive(Default, Serialize, Deserialize)]
/// struct Dragon {
///     has_roared: bool,
/// }
///
/// impl Monster for Dragon {
///     fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
///         let Some(thief) = turn.nearest_enemy() else { return Action::Wait };
///         if !std::mem::replace(&mut self.has_roared, true) {
///             turn.say("{me} roars.");
///         }
///         turn.attack_or_approach(thief)
///     }
/// }
/// ```
pub trait Monster: Memory {
    /// Chooses an action. Effects requested on the way land before it.
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action;
}

/// What a monster perceives on its turn. It is also a [`Context`], with all of that's methods.
pub struct Turn<'a> {
    pub(super) context: Context<'a>,
    pub(super) perceived: Box<Perception>,
}

pub(crate) fn run_monster<T: Monster>(view: View, host: &dyn Host) -> Reply {
    think(view, host, |turn, memory| {
        let mut monster: T = recall(memory);
        (monster.on_monster_turn(turn), changed(&monster, memory))
    })
}

type Brain = fn(&mut Turn, &[u8]) -> (Action, Option<Bytes>);

#[inline(never)]
fn think(view: View, host: &dyn Host, brain: Brain) -> Reply {
    let (mut context, Occasion::MonsterTurn(perceived), memory) = Context::open(view, host) else {
        return Reply::default();
    };
    context.agent = Some(perceived.me.id);
    let mut turn = Turn { context, perceived };
    let (action, memory) = brain(&mut turn, &memory);
    turn.context.close(Some(Choice::Action(action)), memory)
}

/// # Perception
impl Turn<'_> {
    /// The monster itself.
    pub fn me(&self) -> &Actor {
        &self.perceived.me
    }

    /// Where it stands.
    pub fn pos(&self) -> Pos {
        self.me().pos
    }

    /// The actors it sees, nearest first and then by id: at most 32 enemies and 32 others.
    pub fn actors(&self) -> &[Actor] {
        &self.perceived.actors
    }

    /// The enemies it sees, nearest first.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors().iter().filter(|actor| actor.is_enemy())
    }

    /// The allies it sees, nearest first.
    pub fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.actors().iter().filter(|actor| actor.is_ally())
    }

    /// The nearest enemy it sees.
    pub fn nearest_enemy(&self) -> Option<Actor> {
        self.enemies().next().cloned()
    }

    /// `actor`, if it is in sight.
    pub fn seen(&self, actor: ActorId) -> Option<Actor> {
        self.actors().iter().find(|seen| seen.id == actor).cloned()
    }

    /// The items and corpses it sees on the floor, nearest first: at most 32.
    pub fn items(&self) -> &[Item] {
        &self.perceived.items
    }

    /// The corpses it sees, nearest first.
    pub fn corpses(&self) -> impl Iterator<Item = &Item> {
        self.items().iter().filter(|item| item.corpse_of.is_some())
    }

    /// What it carries, oldest first.
    pub fn inventory(&self) -> Vec<Item> {
        self.omniscient().inventory(self.me().id)
    }

    /// The last eight sounds it has heard since it last acted, oldest first.
    pub fn noises(&self) -> &[Noise] {
        &self.perceived.noises
    }

    /// What its last action came to, so a step into an enemy reads as an attack. `None` before
    /// its first.
    pub fn last_action(&self) -> Option<&Action> {
        Some(&self.perceived.last_action).filter(|&action| *action != Action::Unknown)
    }

    /// Why its last action did not happen, if it did not.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.perceived.refusal.as_ref()
    }
}

/// # Choosing an action
impl Turn<'_> {
    /// The directions in which it can step to an empty cell.
    pub fn free_directions(&self) -> impl Iterator<Item = Dir> + use<> {
        let free = self.perceived.free;
        Dir::ALL.into_iter().filter(move |&dir| free >> dir as u8 & 1 == 1)
    }

    /// Whether a blow would reach `target` from here.
    pub fn can_reach(&self, target: &Actor) -> bool {
        let Some(dir) = self.pos().direction_to(target.pos) else { return false };
        match self.pos().distance(target.pos) {
            1 => self.perceived.reachable >> dir as u8 & 1 == 1,
            distance => {
                distance <= self.perceived.reach && self.could(Action::Attack(target.id)).is_ok()
            }
        }
    }

    /// Attacks `target` if it is in reach, and otherwise steps towards it or waits.
    pub fn attack_or_approach(&self, target: impl std::borrow::Borrow<Actor>) -> Action {
        let target = target.borrow();
        if self.can_reach(target) {
            return Action::Attack(target.id);
        }
        self.step_toward(target.pos).unwrap_or(Action::Wait)
    }

    /// A step along the shortest path to `pos`, or a wait while others block it. `None` if it is
    /// there already or there is no way.
    pub fn step_toward(&self, pos: Pos) -> Option<Action> {
        self.step(pos, false)
    }

    /// A step that flees from `pos`. `None` if it is cornered, or can do no better.
    pub fn step_away(&self, pos: Pos) -> Option<Action> {
        self.step(pos, true)
    }

    /// For a [`Bot`](crate::Bot), what the explore key would do: a step towards something unseen or
    /// worth gathering, or picking that up. `None` when nothing is left, and for a monster.
    pub fn explore(&self) -> Option<Action> {
        if let Answer::Action(step) = self.query(Query::Explore) { Some(step) } else { None }
    }

    /// A step in a random free direction, or a wait if there is none.
    pub fn wander(&self) -> Action {
        let free: Vec<Dir> = self.free_directions().collect();
        self.dice().pick(&free).map_or(Action::Wait, |&dir| Action::Move(dir))
    }

    /// Whether it could take `action` now. Behaviours that might forbid it are consulted, with no
    /// lasting effect.
    pub fn could(&self, action: Action) -> Result<(), Refusal> {
        if let Answer::Refused(why) = self.query(Query::Could(action)) { Err(why) } else { Ok(()) }
    }

    /// Lets another brain, of any mod, think for this monster, and returns its action to take or
    /// amend. That brain has a memory of its own, and its effects land before this one's.
    ///
    /// Asking again in the same turn gives the same answer. If the other brain faults, it is `Wait`.
    pub fn ask(&self, brain: &str) -> Action {
        self.advice(Some(brain.into()))
    }

    /// In a `[wrapper]`, [asks](Self::ask) the brain that it wraps. Elsewhere it is `Wait`.
    pub fn ask_wrapped(&self) -> Action {
        self.advice(None)
    }

    /// Says in a few words what it is doing, for the sidebar and the recording.
    pub fn think(&self, thought: impl Into<Text>) {
        self.reply.borrow_mut().thought.get_or_insert_default().text = thought.into();
    }

    /// Adds a cell to its thought, such as where it is going. The look screen shows it.
    pub fn mark(&self, pos: Pos) {
        self.reply.borrow_mut().thought.get_or_insert_default().marks.push(pos);
    }

    fn step(&self, pos: Pos, away: bool) -> Option<Action> {
        if let Answer::Action(step) = self.query(Query::Step(pos, away)) {
            Some(step)
        } else {
            None
        }
    }

    fn advice(&self, brain: Option<Id>) -> Action {
        let Answer::Advice(action, next_id) = self.query(Query::Ask(brain, self.next_id.get()))
        else {
            return Action::Wait;
        };
        self.next_id.set(next_id);
        action
    }
}

impl<'a> Deref for Turn<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}
