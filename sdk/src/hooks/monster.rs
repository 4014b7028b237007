//! Brains: what an actor does with its turn.

use super::context::{Context, HookInput};
use super::memory::{Memory, decode_memory, encode_if_changed};
use crate::abi::{Answer, Choice, Host, Occasion, Perception, Query, Reply, View};
use crate::wire::Bytes;
use crate::{Action, Actor, ActorId, Dir, Id, Item, Noise, Pos, Refusal, Text};
use std::cell::OnceCell;
use std::ops::Deref;

/// A brain, which chooses a monster's actions. Each monster that has the brain gets its own copy of
/// the struct, and the game keeps that from turn to turn.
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
///         if !self.has_roared {
///             self.has_roared = true;
///             turn.say("{me} roars.");
///         }
///         turn.attack_or_approach(thief)
///     }
/// }
/// ```
pub trait Monster: Memory {
    /// Chooses the monster's action for this turn. Any effects that this requests land before the
    /// action.
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action;
}

/// What a monster perceives on its turn. It dereferences to [`Context`], so it has all of those
/// methods too.
pub struct Turn<'a> {
    pub(super) context: Context<'a>,
    perception: Box<Perception>,
    /// What a brief perception leaves out. Each is asked for when it is first needed.
    seen_actors: OnceCell<Vec<Actor>>,
    seen_items: OnceCell<Vec<Item>>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(context: Context<'a>, perception: Box<Perception>) -> Self {
        Self { context, perception, seen_actors: OnceCell::new(), seen_items: OnceCell::new() }
    }
}

/// What came of one call of [`Monster::on_monster_turn`].
struct BrainOutput {
    action: Action,
    /// The brain's new memory, if that changed.
    memory: Option<Bytes>,
}

/// Decodes a brain from its stored memory, and gives it a turn.
type CallBrain = fn(&mut Turn, &[u8]) -> BrainOutput;

pub(crate) fn run_monster<T: Monster>(view: View, host: &dyn Host) -> Reply {
    run_monster_turn(view, host, |turn, memory| {
        let mut monster: T = decode_memory(memory);
        let action = monster.on_monster_turn(turn);
        BrainOutput { action, memory: encode_if_changed(&monster, memory) }
    })
}

/// This is not generic, so that a module holds one copy of it however many brains it has.
#[inline(never)]
fn run_monster_turn(view: View, host: &dyn Host, call_brain: CallBrain) -> Reply {
    let HookInput { mut context, occasion, memory } = HookInput::new(view, host);
    let Occasion::MonsterTurn(perception) = occasion else { return Reply::default() };
    context.damage_dealer = Some(perception.me.id);
    let mut turn = Turn::new(context, perception);
    let output = call_brain(&mut turn, &memory);
    turn.context.into_reply(Some(Choice::Action(output.action)), output.memory)
}

/// # Perception
impl Turn<'_> {
    /// The monster itself.
    pub fn me(&self) -> &Actor {
        &self.perception.me
    }

    /// Where it stands.
    pub fn pos(&self) -> Pos {
        self.me().pos
    }

    /// The actors it sees, nearest first and then by id: at most 32 enemies and 32 others.
    pub fn actors(&self) -> &[Actor] {
        if !self.perception.is_brief {
            return &self.perception.actors;
        }
        self.seen_actors.get_or_init(|| self.omniscient().query_actors(Query::SeenActors))
    }

    /// The enemies it sees, nearest first.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.perception.actors.iter().filter(|actor| actor.is_enemy())
    }

    /// The allies it sees, nearest first.
    pub fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.actors().iter().filter(|actor| actor.is_ally())
    }

    /// The nearest enemy it sees.
    pub fn nearest_enemy(&self) -> Option<Actor> {
        self.enemies().next().cloned()
    }

    /// Looks for `actor` among the actors it sees.
    pub fn seen(&self, actor: ActorId) -> Option<Actor> {
        let is_sought = |seen: &&Actor| seen.id == actor;
        self.enemies().find(is_sought).or_else(|| self.actors().iter().find(is_sought)).cloned()
    }

    /// The items and corpses it sees on the floor, nearest first: at most 32.
    pub fn items(&self) -> &[Item] {
        if !self.perception.is_brief {
            return &self.perception.items;
        }
        self.seen_items.get_or_init(|| self.omniscient().query_items(Query::SeenItems))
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
        &self.perception.noises
    }

    /// Its last action as the rules interpreted it, so a step into an enemy reads as an attack.
    /// This is `None` before its first action.
    pub fn last_action(&self) -> Option<&Action> {
        let action = &self.perception.last_action;
        if *action == Action::Unknown { None } else { Some(action) }
    }

    /// Why its last action did not happen, if it did not.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.perception.refusal.as_ref()
    }
}

/// # Choosing an action
impl Turn<'_> {
    /// The directions in which it can step to an empty cell.
    pub fn free_directions(&self) -> impl Iterator<Item = Dir> + use<> {
        let free = self.perception.free;
        Dir::ALL.into_iter().filter(move |&dir| has_direction(free, dir))
    }

    /// Whether a blow would reach `target` from here.
    pub fn can_reach(&self, target: &Actor) -> bool {
        let Some(dir) = self.pos().direction_to(target.pos) else { return false };
        let distance = self.pos().distance(target.pos);
        if distance == 1 {
            return has_direction(self.perception.reachable, dir);
        }
        distance <= self.perception.reach && self.could(Action::Attack(target.id)).is_ok()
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
        self.query_action(Query::Step(pos, false))
    }

    /// A step that flees from `pos`. This is `None` if the monster is cornered, or no step would
    /// make it safer.
    pub fn step_away(&self, pos: Pos) -> Option<Action> {
        self.query_action(Query::Step(pos, true))
    }

    /// For a [`Bot`](crate::Bot), what the explore key would do: a step towards something unseen or
    /// worth gathering, or picking that up. `None` when nothing is left, and for a monster.
    pub fn explore(&self) -> Option<Action> {
        self.query_action(Query::Explore)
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
        self.ask_brain(Some(brain.into()))
    }

    /// In a `[wrapper]`, [asks](Self::ask) the brain that it wraps. Elsewhere it is `Wait`.
    pub fn ask_wrapped(&self) -> Action {
        self.ask_brain(None)
    }

    /// Says in a few words what it is doing, for the sidebar and the recording.
    pub fn think(&self, thought: impl Into<Text>) {
        self.reply.borrow_mut().thought.get_or_insert_default().text = thought.into();
    }

    /// Adds a cell to its thought, such as where it is going. The look screen shows it.
    pub fn mark(&self, pos: Pos) {
        self.reply.borrow_mut().thought.get_or_insert_default().marks.push(pos);
    }

    /// Asks a query whose answer is an action or nothing.
    fn query_action(&self, query: Query) -> Option<Action> {
        let Answer::Action(action) = self.query(query) else { return None };
        Some(action)
    }

    /// Lets `brain` take this turn, or with `None` the brain that this one wraps.
    fn ask_brain(&self, brain: Option<Id>) -> Action {
        let Answer::Advice(action, next_id) = self.query(Query::Ask(brain, self.next_id.get()))
        else {
            return Action::Wait;
        };
        // The other brain may have taken ids for spawns and items of its own.
        self.next_id.set(next_id);
        action
    }
}

/// Whether the bit for `dir` is set in one of a [`Perception`]'s sets of directions.
fn has_direction(bits: u8, dir: Dir) -> bool {
    (bits >> dir as u8) & 1 == 1
}

impl<'a> Deref for Turn<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}
