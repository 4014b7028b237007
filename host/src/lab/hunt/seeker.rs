//! The bot that plays in a hunt. It knows the whole level, goes to what is sought, and does odd
//! things there.

use super::quarry::{Sort, Thing};
use crate::game::Game;
use crate::journal::Command;
use crate::lab::scenario::{Aim, WrittenCommand};
use crate::player::{choose_at_random, true_step_toward, written_answer};
use crate::rules::check;
use crate::world::{Actor, OpenEncounter, World};
use shiver_sdk::abi::Offer;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Dice, Dir, Id, Pos, Rect, Stance, Text, Way};

/// How many commands it thinks of, at most, to find one that the rules allow.
const MAX_TRIES: usize = 8;

/// What it does for a few turns at a time.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Fight,
    /// It goes to a sought thing, or else to any item, and picks it up, enters it or talks to it.
    Visit,
    Flee,
    Wait,
    Wander,
    /// It uses, throws, puts on and takes off what it has.
    Tinker,
    /// It drops all that it carries.
    Shed,
    Descend,
}

pub struct Seeker<'a> {
    dice: &'a Dice,
    sought: &'a [Thing],
    /// The moods that it has, with each listed as often as it is likely. Each seeker leaves some
    /// out, because a bug often needs the player never to do something.
    moods: Vec<Mood>,
    mood: Mood,
    commands_left_in_mood: i32,
    /// The most commands that a mood lasts.
    patience: i32,
    /// The cell that it is visiting.
    goal: Option<Pos>,
}

impl<'a> Seeker<'a> {
    pub fn new(dice: &'a Dice, sought: &'a [Thing], patience: i32) -> Self {
        use Mood::{Fight, Flee, Shed, Tinker, Visit, Wait, Wander};
        let mut moods = Vec::new();
        for mood in [Fight, Visit, Flee, Wait, Wander, Tinker, Tinker, Shed] {
            if dice.chance(55) {
                moods.extend(std::iter::repeat_n(mood, dice.roll(1..=3) as usize));
            }
        }
        Self { dice, sought, moods, mood: Wait, commands_left_in_mood: 0, patience, goal: None }
    }

    /// Makes `mood` as likely as all the others together.
    pub fn favour(&mut self, mood: Mood) {
        self.moods.extend(std::iter::repeat_n(mood, self.moods.len().max(1)));
    }

    pub fn next(&mut self, game: &Game) -> WrittenCommand {
        let world = game.world();
        if let Some(open) = &world.encounters.open {
            return self.choose(world, open);
        }

        if self.commands_left_in_mood == 0 {
            self.mood = self.dice.pick(&self.moods).copied().unwrap_or(Mood::Wait);
            self.commands_left_in_mood = self.dice.roll(1..=self.patience);
            self.goal = None;
        }
        self.commands_left_in_mood -= 1;

        for _ in 0..MAX_TRIES {
            let Some(command) = self.think_of_command(world) else { break };
            if let Ok(Command::Act(action)) = command.resolve(game)
                && check(world, ActorId::PLAYER, action).is_ok()
            {
                return command;
            }
            if !matches!(self.mood, Mood::Tinker | Mood::Wander | Mood::Shed) {
                break;
            }
        }
        self.commands_left_in_mood = 0;
        WrittenCommand::Wait
    }

    fn choose(&self, world: &World, open: &OpenEncounter) -> WrittenCommand {
        let mut options: Vec<&Offer> = open.available().collect();
        // The last option is usually to leave, behind which there is nothing more to find.
        if options.len() > 1 && self.dice.chance(60) {
            options.pop();
        }
        let Some(offer) = self.dice.pick(&options) else { return WrittenCommand::Wait };
        let text = match choose_at_random(world, offer, self.dice) {
            Command::Answer(option, answer) => {
                format!("{option}={}", written_answer(world, &answer))
            }
            _ => offer.id.to_string(),
        };
        WrittenCommand::Choose(Text::clipped(&text))
    }

    fn think_of_command(&mut self, world: &World) -> Option<WrittenCommand> {
        match self.mood {
            Mood::Fight => self.fight(world),
            Mood::Visit => self.visit(world),
            Mood::Flee => flee(world),
            Mood::Wait => Some(WrittenCommand::Wait),
            Mood::Wander => Some(self.wander()),
            Mood::Tinker => self.tinker(world),
            Mood::Shed => Some(WrittenCommand::Drop(self.pick_item(world)?)),
            Mood::Descend => self.descend(world),
        }
    }

    fn seeks(&self, sort: Sort, id: &Id) -> bool {
        self.sought.iter().any(|thing| thing.sort == sort && thing.id == *id)
    }

    fn any_direction(&self) -> Dir {
        self.dice.pick(&Dir::ALL).copied().unwrap_or_default()
    }

    fn fight(&self, world: &World) -> Option<WrittenCommand> {
        let here = world.player().pos;
        let victim = nearest_monster(world, |monster| {
            let is_enemy = world.stance(ActorId::PLAYER, monster.id) == Stance::Enemy;
            is_enemy || (here.distance(monster.pos) == 1 && self.dice.chance(20))
        })?;
        if here.distance(victim.pos) == 1 {
            return Some(WrittenCommand::Attack(Aim::Monster(victim.kind.clone())));
        }
        true_step_toward(world, victim.pos).map(WrittenCommand::Move)
    }

    fn visit(&mut self, world: &World) -> Option<WrittenCommand> {
        let here = world.player().pos;
        let goal = self.goal.or_else(|| self.pick_goal(world))?;
        self.goal = Some(goal);
        if goal != here {
            return true_step_toward(world, goal).map(WrittenCommand::Move);
        }
        self.goal = None;
        let (_, item) = world.here.floor_items(Rect::around(here, 0)).last()?;
        Some(WrittenCommand::PickUp(world.item(item)?.kind.clone()))
    }

    fn pick_goal(&self, world: &World) -> Option<Pos> {
        let is_sought_encounter =
            |id: Option<&Id>| id.is_some_and(|id| self.seeks(Sort::Encounter, id));
        let mut sought = Vec::new();
        let mut others = Vec::new();
        for actor in world.here.actors.values().filter(|actor| !actor.is_player()) {
            let is_sought = self.seeks(Sort::Monster, &actor.kind)
                || is_sought_encounter(actor.def.encounter.as_deref());
            if is_sought { &mut sought } else { &mut others }.push(actor.pos);
        }
        for (pos, id) in world.here.floor_items(world.bounds()) {
            let is_sought = world.item(id).is_some_and(|item| self.seeks(Sort::Item, &item.kind));
            if is_sought { &mut sought } else { &mut others }.push(pos);
        }
        for pos in world.bounds().cells() {
            let Some(terrain) = world.here.terrain(pos) else { continue };
            if self.seeks(Sort::Tile, &terrain.cell.tile)
                || is_sought_encounter(terrain.def.encounter.as_deref())
            {
                sought.push(pos);
            } else if terrain.def.encounter.is_some() {
                others.push(pos);
            }
        }
        for cells in world.here.fields.values() {
            others.extend(cells.keys().next());
        }

        let goals = if sought.is_empty() || self.dice.chance(25) { others } else { sought };
        self.dice.pick(&goals).copied()
    }

    /// Goes to one of the level's ways down, and takes it.
    fn descend(&mut self, world: &World) -> Option<WrittenCommand> {
        if self.goal.is_none() {
            let ways_down =
                world.here.stairs().filter(|(_, terrain)| terrain.def.stairs == Some(Way::Down));
            let cells: Vec<Pos> = ways_down.map(|(pos, _)| pos).collect();
            self.goal = self.dice.pick(&cells).copied();
        }
        let stairs = self.goal?;
        if stairs == world.player().pos {
            self.goal = None;
            return Some(WrittenCommand::Stairs(Way::Down));
        }
        true_step_toward(world, stairs).map(WrittenCommand::Move)
    }

    fn wander(&self) -> WrittenCommand {
        let dir = self.any_direction();
        match self.dice.roll(1..=12) {
            1 | 2 => WrittenCommand::Dig(dir),
            3 | 4 => WrittenCommand::Close(dir),
            5 => WrittenCommand::Stairs(Way::Up),
            _ => WrittenCommand::Move(dir),
        }
    }

    fn tinker(&self, world: &World) -> Option<WrittenCommand> {
        let mut abilities = world.abilities(world.player());
        if abilities.iter().any(|id| self.seeks(Sort::Ability, id)) && self.dice.chance(70) {
            abilities.retain(|id| self.seeks(Sort::Ability, id));
        }
        let item = self.pick_item(world);
        if let Some(&ability) = self.dice.pick(&abilities)
            && (item.is_none() || self.dice.chance(40))
        {
            return Some(WrittenCommand::Ability(ability.clone(), Some(self.pick_aim(world))));
        }

        let item = item?;
        let is_aimed = world.defs.items.get(&item).is_some_and(|def| def.ability.is_some());
        Some(match self.dice.roll(1..=10) {
            1 | 2 => WrittenCommand::Equip(item),
            3 => WrittenCommand::Unequip(item),
            4 | 5 => WrittenCommand::Throw(item, self.pick_aim(world)),
            _ => WrittenCommand::Use(item, is_aimed.then(|| self.pick_aim(world))),
        })
    }

    /// The kind of a carried item, and most often of a sought one.
    fn pick_item(&self, world: &World) -> Option<Id> {
        let mut kinds: Vec<&Id> = world.carried(world.player()).map(|item| &item.kind).collect();
        if kinds.iter().any(|kind| self.seeks(Sort::Item, kind)) && self.dice.chance(70) {
            kinds.retain(|kind| self.seeks(Sort::Item, kind));
        }
        self.dice.pick(&kinds).copied().cloned()
    }

    fn pick_aim(&self, world: &World) -> Aim {
        let near = Rect::around(world.player().pos, 6);
        let mut monsters = world.actors_in(near.intersection(world.bounds()));
        monsters.retain(|(id, _)| *id != ActorId::PLAYER);
        let monster = self.dice.pick(&monsters).and_then(|(id, _)| world.actor(*id));

        match (self.dice.roll(1..=10), monster) {
            (1..=3, Some(monster)) => Aim::Monster(monster.kind.clone()),
            (4, Some(monster)) => Aim::Cell(monster.pos),
            (5, _) => Aim::Own,
            (6 | 7, _) => Aim::Cell(self.dice.cell_in(near.intersection(world.bounds().grown(1)))),
            _ => Aim::Beside(self.any_direction()),
        }
    }
}

fn nearest_monster(world: &World, fits: impl Fn(&Actor) -> bool) -> Option<&Actor> {
    let here = world.player().pos;
    let monsters = world.here.actors.values().filter(|actor| !actor.is_player() && fits(actor));
    monsters.min_by_key(|monster| here.distance_squared(monster.pos))
}

fn flee(world: &World) -> Option<WrittenCommand> {
    let player = world.player();
    let threat = nearest_monster(world, |_| true)?.pos;
    let is_open = |dir: &&Dir| world.cost(player.pos + **dir, player.derived.gait).is_some();
    let open = world.steps().directions().iter().filter(is_open);
    open.max_by_key(|&&dir| (player.pos + dir).distance_squared(threat))
        .copied()
        .map(WrittenCommand::Move)
}
