//! Invents a small map on which some sought things meet awkward company.

use super::case::{Case, Placed};
use super::layouts::{Tiles, draw_terrain};
use super::quarry::{Quarry, Sort, Thing};
use super::sources::{hosts_of, sources_of};
use crate::content::expr::ExpressionForm;
use crate::content::{BuiltinStat, Definitions, GameDef};
use crate::lab::scenario::{Aim, WrittenCommand};
use shiver_sdk::{Dice, Id, Pos, Rect};

/// Amounts at which code that divides, compares or counts tends to go wrong.
const ODD_AMOUNTS: [i32; 7] = [0, 1, 2, 7, 50, 100, 10_000];

/// A case of the game `game_id` that has each of `sought` in it. Its commands only set the scene.
pub fn invent_case(
    defs: &Definitions,
    quarry: &Quarry,
    game_id: &Id,
    sought: &[Thing],
    dice: &Dice,
) -> Option<Case> {
    let game = defs.games.get(game_id)?;
    let case = Case {
        game: game_id.clone(),
        seed: dice.roll(0..=999_999) as u64,
        depth: if dice.chance(50) { 0 } else { dice.roll(1..=12) },
        dark: defs.levels.iter().any(|(id, level)| level.dark && !quarry.ignores(defs, id))
            && dice.chance(40),
        rows: draw_terrain(&Tiles::new(defs, game, quarry.all(Sort::Tile)), dice),
        ..Case::default()
    };
    let mut maker = CaseMaker { defs, quarry, game, dice, case, last_placed: None };
    maker.place_player();
    for thing in sought {
        maker.bring_in(thing);
    }
    maker.add_company(sought);
    maker.vary_player();
    Some(maker.case)
}

struct CaseMaker<'a> {
    defs: &'a Definitions,
    quarry: &'a Quarry,
    game: &'a GameDef,
    dice: &'a Dice,
    case: Case,
    last_placed: Option<Pos>,
}

impl CaseMaker<'_> {
    fn place_player(&mut self) {
        let open: Vec<Pos> =
            self.case.bounds().cells().filter(|&pos| self.is_walkable(pos)).collect();
        match self.dice.pick(&open) {
            Some(&pos) => self.case.start = pos,
            None => self.case.square_mut(Pos::default()).tile = None,
        }
    }

    fn is_walkable(&self, pos: Pos) -> bool {
        let tile = self.case.square(pos).tile.as_ref().and_then(|tile| self.defs.tiles.get(tile));
        tile.is_none_or(|def| def.walkable && def.opens_to.is_none())
    }

    /// A cell that `fits`. Half the time it is beside the last such cell, so that crowds form.
    fn pick_cell(&mut self, fits: impl Fn(&Self, Pos) -> bool) -> Option<Pos> {
        let mut cells: Vec<Pos> =
            self.case.bounds().cells().filter(|&pos| fits(self, pos)).collect();
        let near = Rect::around(self.last_placed.unwrap_or(self.case.start), 1);
        if self.dice.chance(50) && cells.iter().any(|&pos| near.contains(pos)) {
            cells.retain(|&pos| near.contains(pos));
        }
        self.last_placed = self.dice.pick(&cells).copied();
        self.last_placed
    }

    fn any(&self, sort: Sort) -> Option<Id> {
        self.dice.pick(self.quarry.all(sort)).cloned()
    }

    fn bring_in(&mut self, Thing { sort, id }: &Thing) {
        let dice = self.dice;
        let several = if dice.chance(60) { 1 } else { dice.roll(2..=4) };
        match sort {
            Sort::Monster => {
                let group = if dice.chance(60) { Some(1) } else { None };
                for _ in 0..several {
                    self.add_monster(Placed { group, ..Placed::new(id) });
                }
            }
            Sort::Item => {
                for _ in 0..several {
                    self.add_item(id);
                }
            }
            Sort::Tile => {
                for _ in 0..several {
                    let is_bare = |maker: &Self, pos| {
                        pos != maker.case.start && maker.case.square(pos).monster.is_none()
                    };
                    let Some(pos) = self.pick_cell(is_bare) else { return };
                    self.case.square_mut(pos).tile = Some(id.clone());
                }
            }
            Sort::Field => {
                for _ in 0..several {
                    let aim = Aim::Cell(dice.cell_in(self.case.bounds()));
                    let intensity = dice.roll(1..=12) as u8;
                    self.case.commands.push(WrittenCommand::Field {
                        field: id.clone(),
                        intensity,
                        aim,
                    });
                }
            }
            Sort::Status => self.add_status(id),
            Sort::Ability => {
                if let Some(source) = dice.pick(&sources_of(self.defs, id)) {
                    self.bring_in(source);
                }
            }
            Sort::Encounter => self.add_encounter(id),
            Sort::Option | Sort::Level | Sort::Game | Sort::Part => {}
        }
    }

    fn add_monster(&mut self, mut monster: Placed) {
        let dice = self.dice;
        let Some(def) = self.defs.monsters.get(&monster.kind) else { return };
        if dice.chance(40) {
            let usual_hp = def.stats.get(BuiltinStat::Hp.name()).map_or(1, |hp| hp.0);
            monster.hp = Some(if dice.chance(50) { 1 } else { dice.roll(1..=usual_hp) });
        }
        if dice.chance(15) {
            monster.faction = Some("player".into());
        }
        if dice.chance(if def.asleep { 70 } else { 8 }) {
            monster.asleep = Some(!def.asleep);
        }
        if dice.chance(12) {
            monster.items.extend((0..dice.roll(1..=4)).filter_map(|_| self.any(Sort::Item)));
        }

        let moves = def.moves.as_deref();
        let can_stand = |maker: &Self, pos| {
            let square = maker.case.square(pos);
            let tile = square.tile.as_ref().and_then(|tile| maker.defs.tiles.get(tile));
            let has_other_way = tile.is_some_and(|tile| {
                moves.unwrap_or_default().iter().any(|way| tile.costs.contains_key(way))
            });
            let is_empty = pos != maker.case.start && square.monster.is_none();
            is_empty && (maker.is_walkable(pos) || has_other_way)
        };
        if let Some(pos) = self.pick_cell(can_stand) {
            self.case.square_mut(pos).monster = Some(monster.into());
        }
    }

    fn add_item(&mut self, kind: &Id) {
        let has_slot = self.defs.items.get(kind).is_some_and(|def| def.slot.is_some());
        if self.dice.chance(30) {
            self.drop_item(kind);
        } else if has_slot && self.dice.chance(50) {
            self.case.equipped.push(kind.clone());
        } else {
            self.case.items.push(kind.clone());
        }
    }

    fn drop_item(&mut self, kind: &Id) {
        let is_bare =
            |maker: &Self, pos| maker.is_walkable(pos) && maker.case.square(pos).item.is_none();
        if let Some(pos) = self.pick_cell(is_bare) {
            self.case.square_mut(pos).item = Some(kind.clone());
        }
    }

    /// Gives a status to the player for good, or for a while to the player or a monster.
    fn add_status(&mut self, status: &Id) {
        let is_helpless = self.defs.statuses.get(status).is_some_and(|def| def.helpless);
        if !is_helpless && self.dice.chance(60) {
            if !self.case.statuses.contains(status) {
                self.case.statuses.push(status.clone());
            }
            return;
        }
        let cells = self.case.bounds().cells();
        let taken = cells.filter(|&pos| self.case.square(pos).monster.is_some());
        let aims: Vec<Aim> = taken.map(Aim::Cell).chain([Aim::Own]).collect();
        let aim = self.dice.pick(&aims).cloned().unwrap_or(Aim::Own);
        let turns = self.dice.roll(1..=8) as u32;
        self.case.commands.push(WrittenCommand::Status { status: status.clone(), turns, aim });
    }

    fn add_encounter(&mut self, id: &Id) {
        if let Some(host) = self.dice.pick(&hosts_of(self.defs, id)) {
            self.bring_in(host);
        } else if self.dice.chance(40) {
            self.case.encounter = Some(id.clone());
        }
        if self.dice.chance(70) {
            self.vary_stat(BuiltinStat::Gold.name().into());
        }

        // The player has some of what the encounter's conditions ask about.
        let Some(def) = self.defs.encounters.get(id) else { return };
        let options = def.options.iter().chain(def.steps.values().flat_map(|step| &step.options));
        for condition in options.map(|option| &option.prereq).chain([&def.prereq]).flatten() {
            let source = &condition.source;
            for name in ExpressionForm::Condition.names_in(source).unwrap_or_default() {
                if self.dice.chance(60) {
                    self.provide(name.table, source[name.span].into());
                }
            }
        }
    }

    /// Gives the player something that an expression reads.
    fn provide(&mut self, table: &str, id: Id) {
        match table {
            "item" => self.case.items.push(id),
            "status" => self.add_status(&id),
            "stat" => self.vary_stat(id),
            "flag" => _ = self.case.flags.insert(id, self.dice.roll(1..=3)),
            _ => {}
        }
    }

    /// Adds things of any mod, for the sought ones to meet.
    fn add_company(&mut self, sought: &[Thing]) {
        let dice = self.dice;
        let count = |percent, most| if dice.chance(percent) { dice.roll(1..=most) } else { 0 };
        for _ in 0..count(60, 5) {
            if let Some(kind) = self.any(Sort::Monster) {
                self.add_monster(Placed::new(&kind));
            }
        }
        for _ in 0..count(35, 6) {
            if let Some(kind) = self.any(Sort::Item) {
                self.drop_item(&kind);
            }
        }
        for (sort, times) in [(Sort::Item, count(40, 3)), (Sort::Field, count(10, 2))] {
            for _ in 0..times {
                if let Some(id) = self.any(sort) {
                    self.bring_in(&Thing { sort, id });
                }
            }
        }
        // A status is most likely to go wrong together with others.
        let seeks_status = sought.iter().any(|thing| thing.sort == Sort::Status);
        for _ in 0..if seeks_status { count(70, 20) } else { count(30, 8) } {
            if let Some(status) = self.any(Sort::Status) {
                self.add_status(&status);
            }
        }
    }

    fn vary_player(&mut self) {
        let dice = self.dice;
        let hp = if dice.chance(15) { dice.roll(1..=4) } else { 500 };
        if dice.chance(80) {
            self.set(BuiltinStat::Hp, hp);
        }
        if dice.chance(25) {
            let player = self.defs.monsters.get(&self.game.player);
            let own = player.map_or(0, |def| def.items.len() + def.equipped.len());
            let carried = own + self.case.items.len() + self.case.equipped.len();
            self.set(BuiltinStat::Capacity, carried as i32);
        }
        let chances = [
            (15, BuiltinStat::Attack, 50),
            (10, BuiltinStat::Dig, 1),
            (5, BuiltinStat::Sight, 1),
            (5, BuiltinStat::Speed, 50),
            (5, BuiltinStat::Speed, 300),
        ];
        for (percent, stat, value) in chances {
            if dice.chance(percent) {
                self.set(stat, value);
            }
        }
        for (stat, _) in
            self.defs.stats.iter().filter(|(id, _)| !self.quarry.ignores(self.defs, id))
        {
            if dice.chance(if self.quarry.by_mod.contains_key(stat.owner()) { 25 } else { 4 }) {
                self.vary_stat(stat.clone());
            }
        }
    }

    fn set(&mut self, stat: BuiltinStat, value: i32) {
        self.set_within_bounds(stat.name().into(), value);
    }

    fn vary_stat(&mut self, stat: Id) {
        // A lower `max_hp` could contradict the `hp` that the player is given.
        if &*stat != BuiltinStat::MaxHp.name() {
            let amount = self.dice.pick(&ODD_AMOUNTS).copied().unwrap_or(0);
            self.set_within_bounds(stat, amount);
        }
    }

    fn set_within_bounds(&mut self, stat: Id, value: i32) {
        if let Some(def) = self.defs.stat(&stat) {
            self.case.stats.insert(stat, value.min(def.max.0).max(def.min.0));
        }
    }
}
