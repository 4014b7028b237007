//! The map: what is seen, what is remembered, and the camera.

use super::light::{Light, blend};
use crate::content::Color;
use crate::player::{Knowledge, Known};
use crate::rules::{splash, usage};
use crate::scene::screens::Cursor;
use crate::scene::{Cell, Style};
use shiver_sdk::facts::{Facts, line_of_fire};
use shiver_sdk::{Action, ActorId, Flash, Grid, Pos, Rect, Stance};

const THREAT: Color = Color::hex(0x90_2020);
const AIM: Color = Color::hex(0x50_4818);

/// The first of `shown` cells along one axis. It stays put until the focus nears an edge, since
/// moving it redraws the whole map.
fn follow(old: Option<i32>, focus: i32, shown: i32, length: i32) -> i32 {
    if length <= shown {
        return (length - shown) / 2;
    }
    let margin = (shown / 3).min(9);
    let holds = |start: &i32| (start + margin..start + shown - margin).contains(&focus);
    old.filter(holds).unwrap_or(focus - shown / 2).clamp(0, length - shown)
}

/// The cells that fill `area`. The `camera`, which is the cell at its top left, follows the cursor.
pub fn paint(
    camera: &mut Option<Pos>,
    flashes: &[Flash],
    knowledge: &Knowledge,
    cursor: Option<&Cursor>,
    area: Rect,
) -> Grid<Cell> {
    let (world, old) = (knowledge.world, *camera);
    let (focus, bounds) = (cursor.map_or(world.player().pos, |cursor| cursor.pos), world.bounds());
    let kept = old.filter(|_| cursor.is_some_and(|it| it.is_pointed));
    let x = follow(old.map(|it| it.x), focus.x, area.width, bounds.width);
    let y = follow(old.map(|it| it.y), focus.y, area.height, bounds.height);
    let Pos { x, y } = *camera.insert(kept.unwrap_or(Pos::new(x, y)));

    let view = Rect { x, y, ..area };
    let mut cells = Grid::from_fn(view, |pos| terrain(knowledge, pos));
    // Corpses go first, so that anything else on the cell shows.
    let (corpses, others): (Vec<_>, Vec<_>) =
        knowledge.items(view).partition(|(_, item)| item.corpse_of.is_some());
    for (pos, item) in corpses.into_iter().chain(others) {
        let is_on_stairs = world.here.terrain(pos).is_some_and(|it| it.def.stairs.is_some());
        if !(is_on_stairs && item.corpse_of.is_some()) {
            draw(&mut cells[pos], item.def.glyph.0, item.def.color);
        }
    }
    let light = Light::of(world);
    for pos in view.cells().filter(|&pos| knowledge.terrain(pos).is_some()) {
        let style = &mut cells[pos].style;
        *style = if knowledge.sees(pos) {
            light.on_seen(pos, *style)
        } else {
            light.on_remembered(*style)
        };
    }
    fields(knowledge, &mut cells);
    for pos in view.cells().filter(|&pos| knowledge.sees(pos)) {
        occupants(knowledge, pos, &mut cells[pos]);
    }
    for flash in flashes {
        for &pos in flash.cells.iter().filter(|&&pos| view.contains(pos)) {
            draw(&mut cells[pos], flash.glyph, Color::parse(&flash.color).unwrap_or_default());
        }
    }
    if let Some(cursor) = cursor {
        for pos in highlighted(knowledge, cursor).into_iter().filter(|&pos| view.contains(pos)) {
            let cell = &mut cells[pos];
            cell.style.background = Some(AIM);
            cell.glyph = if knowledge.actor_at(pos).is_some() { cell.glyph } else { Some('*') };
        }
        cells.get_mut(cursor.pos).into_iter().for_each(|cell| cell.style.is_inverse = true);
    }
    cells
}

fn draw(cell: &mut Cell, glyph: char, color: Color) {
    (cell.glyph, cell.style.color) = (Some(glyph), Some(color));
}

fn terrain(knowledge: &Knowledge, pos: Pos) -> Cell {
    knowledge.terrain(pos).map_or(Cell::default(), |terrain| Cell {
        glyph: Some(terrain.glyph),
        style: Style { background: terrain.def.background, ..Style::of(terrain.color) },
    })
}

/// Each field tints its cells by its intensity, and glows on those around.
fn fields(knowledge: &Knowledge, cells: &mut Grid<Cell>) {
    let (world, view) = (knowledge.world, cells.bounds());
    for (def, intensities) in
        world.here.fields.iter().filter_map(|(id, it)| Some((world.defs.fields.get(id)?, it)))
    {
        let mut strengths = Grid::filled(view, 0);
        for (&pos, &intensity) in
            intensities.iter().filter(|&(&pos, _)| view.contains(pos) && knowledge.sees(pos))
        {
            for near in Rect::around(pos, def.glow.0)
                .intersection(view)
                .cells()
                .filter(|&near| knowledge.sees(near))
            {
                let strength =
                    (30 + u32::from(intensity.min(10)) * 3) / (1 + pos.distance(near) as u32);
                strengths[near] = strength.max(strengths[near]);
            }
            def.glyph.into_iter().for_each(|glyph| draw(&mut cells[pos], glyph.0, def.color));
        }
        for (pos, &strength) in strengths.iter().filter(|&(_, &strength)| strength > 0) {
            let background = &mut cells[pos].style.background;
            *background = Some(blend(background.unwrap_or(Color::hex(0)), def.color, strength));
        }
    }
}

/// Puts a threat and an actor on a cell that is seen.
fn occupants(knowledge: &Knowledge, pos: Pos, cell: &mut Cell) {
    let world = knowledge.world;
    if world.here.threats.contains_key(&pos) {
        draw(cell, '×', Color::hex(0xff_d0c0));
        cell.style.background = Some(THREAT);
    }
    if let Some(actor) = knowledge.actor_at(pos) {
        draw(cell, actor.def.glyph.0, actor.def.color);
        // An actor hides the mark under it, and not every terminal has a background to show that by.
        (cell.style.is_bold, cell.style.is_inverse) =
            (!actor.asleep, world.here.threats.contains_key(&pos));
        if !actor.is_player() && world.stance(ActorId::PLAYER, actor.id) == Stance::Ally {
            cell.style.background = Some(Color::hex(0x18_4020));
        }
    }
}

/// What aiming would cover, or where the monster under the cursor has in mind.
fn highlighted(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Pos> {
    let world = knowledge.world;
    let cells = match cursor.action() {
        Some(Action::Throw(item, _)) => {
            let line = line_of_fire(&Known::of(world), world.player().pos, cursor.pos);
            let area =
                world.item(item).zip(line.last()).map(|(item, &end)| splash(world, &item.def, end));
            [line, area.unwrap_or_default()].concat()
        }
        Some(action) => {
            usage(world, ActorId::PLAYER, &action).map(|usage| usage.cells).unwrap_or_default()
        }
        None => knowledge
            .actor_at(cursor.pos)
            .and_then(|it| Some(it.thought.as_ref()?.marks.clone()))
            .unwrap_or_default(),
    };
    cells.into_iter().filter(|&pos| knowledge.terrain(pos).is_some()).collect()
}
