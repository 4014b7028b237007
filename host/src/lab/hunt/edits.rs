//! The ways in which a case can be made smaller.

use super::case::{Case, Placed, Square};
use crate::lab::scenario::{Aim, WrittenCommand};
use shiver_sdk::{Id, Pos, Rect};
use std::ops::Range;

pub enum Edit {
    DropCommands(Range<usize>),
    /// The player waits in place of giving these commands, so that the monsters keep their turns.
    Wait(Range<usize>),
    DropRows(Range<usize>),
    DropColumns(Range<usize>),
    /// Changes each square in an area.
    Clear(Rect, fn(&mut Square)),
    Simplify(Pos, fn(&mut Placed)),
    DropCarried(Pos, usize),
    /// The player starts one step further on, in place of making the first move.
    SkipFirstMove,
    DropIds(fn(&mut Case) -> &mut Vec<Id>, Range<usize>),
    DropStat(Id),
    DropFlag(Id),
    Reset(fn(&mut Case)),
}

/// The edits that are worth trying on `case`, with the larger of each sort first.
pub fn edits_of(case: &Case) -> Vec<Edit> {
    let bounds = case.bounds();
    let mut edits = Vec::new();
    edits.extend(stretches(case.commands.len()).into_iter().map(Edit::DropCommands));
    add_clearings(&mut edits, case, |square| square.monster = None);
    edits.extend(stretches(bounds.height as usize).into_iter().map(Edit::DropRows));
    edits.extend(stretches(bounds.width as usize).into_iter().map(Edit::DropColumns));
    edits.extend(stretches(case.commands.len()).into_iter().map(Edit::Wait));
    edits.push(Edit::SkipFirstMove);
    add_clearings(&mut edits, case, |square| square.item = None);
    add_clearings(&mut edits, case, |square| square.tile = None);

    let mut add_drops = |list: fn(&mut Case) -> &mut Vec<Id>, length| {
        edits.extend(stretches(length).into_iter().map(|range| Edit::DropIds(list, range)));
    };
    add_drops(|case| &mut case.items, case.items.len());
    add_drops(|case| &mut case.equipped, case.equipped.len());
    add_drops(|case| &mut case.statuses, case.statuses.len());
    edits.extend(case.stats.keys().cloned().map(Edit::DropStat));
    edits.extend(case.flags.keys().cloned().map(Edit::DropFlag));

    for pos in bounds.cells() {
        let Some(monster) = &case.square(pos).monster else { continue };
        edits.extend([
            Edit::Simplify(pos, |monster| *monster = Placed::new(&monster.kind)),
            Edit::Simplify(pos, |monster| monster.hp = None),
            Edit::Simplify(pos, |monster| monster.asleep = None),
            Edit::Simplify(pos, |monster| monster.hidden = None),
            Edit::Simplify(pos, |monster| monster.faction = None),
            Edit::Simplify(pos, |monster| monster.brain = None),
            Edit::Simplify(pos, |monster| monster.group = None),
        ]);
        edits.extend((0..monster.items.len()).map(|index| Edit::DropCarried(pos, index)));
    }
    edits.extend([
        Edit::Reset(|case| case.encounter = None),
        Edit::Reset(|case| case.depth = 0),
        Edit::Reset(|case| case.dark = false),
        Edit::Reset(|case| case.seed = 0),
    ]);
    edits
}

/// All of `0..length`, then its halves, then its quarters, and so on down to each single index.
fn stretches(length: usize) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    let mut size = length;
    while size > 0 {
        for start in (0..length).step_by(size) {
            stretches.push(start..length.min(start + size));
        }
        size /= 2;
    }
    stretches
}

/// Adds an edit for the whole map, for each half of it, and so on, wherever `clear` changes it.
fn add_clearings(edits: &mut Vec<Edit>, case: &Case, clear: fn(&mut Square)) {
    let would_change = |pos| {
        let mut square = case.square(pos).clone();
        clear(&mut square);
        square != *case.square(pos)
    };
    let mut areas = std::collections::VecDeque::from([case.bounds()]);
    while let Some(area) = areas.pop_front() {
        let changes = area.cells().filter(|&pos| would_change(pos)).count();
        if changes > 0 {
            edits.push(Edit::Clear(area, clear));
        }
        if changes > 1 {
            areas.extend(halves(area));
        }
    }
}

fn halves(Rect { x, y, width, height }: Rect) -> [Rect; 2] {
    if width > height {
        let left = width / 2;
        [Rect::new(x, y, left, height), Rect::new(x + left, y, width - left, height)]
    } else {
        let top = height / 2;
        [Rect::new(x, y, width, top), Rect::new(x, y + top, width, height - top)]
    }
}

impl Edit {
    /// `case` after this edit, which must be one of its own. There is none if the player would be
    /// left with nowhere to stand.
    pub fn apply(&self, case: &Case) -> Option<Case> {
        let mut case = case.clone();
        match self {
            Self::DropCommands(range) => _ = case.commands.drain(range.clone()),
            Self::Wait(range) => case.commands[range.clone()].fill(WrittenCommand::Wait),
            Self::DropRows(range) => {
                close_gap(&mut case, range, |pos| &mut pos.y)?;
                case.rows.drain(range.clone());
            }
            Self::DropColumns(range) => {
                close_gap(&mut case, range, |pos| &mut pos.x)?;
                for row in &mut case.rows {
                    row.drain(range.clone());
                }
            }
            Self::Clear(area, clear) => {
                for pos in area.cells() {
                    clear(case.square_mut(pos));
                }
            }
            Self::Simplify(pos, simplify) => simplify(case.square_mut(*pos).monster.as_mut()?),
            Self::DropCarried(pos, index) => {
                case.square_mut(*pos).monster.as_mut()?.items.remove(*index);
            }
            Self::SkipFirstMove => skip_first_move(&mut case)?,
            Self::DropIds(list, range) => _ = list(&mut case).drain(range.clone()),
            Self::DropStat(stat) => _ = case.stats.remove(stat),
            Self::DropFlag(flag) => _ = case.flags.remove(flag),
            Self::Reset(reset) => reset(&mut case),
        }
        Some(case)
    }
}

/// Moves the player, and the cells that commands aim at, to where they will be once the rows or
/// columns in `gap` have gone.
fn close_gap(case: &mut Case, gap: &Range<usize>, axis: fn(&mut Pos) -> &mut i32) -> Option<()> {
    let gap = gap.start as i32..gap.end as i32;
    if gap.contains(axis(&mut case.start)) {
        return None;
    }
    let shift = |pos: &mut Pos| {
        let coordinate = axis(pos);
        *coordinate -= (*coordinate - gap.start).clamp(0, gap.end - gap.start);
    };
    shift(&mut case.start);
    for command in &mut case.commands {
        if let Some(Aim::Cell(pos)) = command.aim_mut() {
            shift(pos);
        }
    }
    Some(())
}

fn skip_first_move(case: &mut Case) -> Option<()> {
    let index =
        case.commands.iter().position(|command| matches!(command, WrittenCommand::Move(_)))?;
    if let WrittenCommand::Move(dir) = case.commands.remove(index) {
        case.start = case.start + dir;
    }
    let is_free = case.bounds().contains(case.start) && {
        let square = case.square(case.start);
        square.monster.is_none() && square.tile.is_none()
    };
    is_free.then_some(())
}
