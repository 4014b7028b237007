//! The map: what is seen, what is remembered, and the camera.

use super::kinds::Kinds;
use super::light::{Light, blend};
use crate::content::{BuiltinStat, Color, MonsterDef, TileDef};
use crate::player::{Knowledge, Known};
use crate::rules::{splash, usage};
use crate::scene::screens::Cursor;
use crate::scene::{Cell, Style, Subject};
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
    let (mut tiles, mut items) = (Kinds::of(&world.defs.tiles), Kinds::of(&world.defs.items));
    let mut cells = Grid::from_fn(view, |pos| terrain(knowledge, pos, &mut tiles));
    // Corpses go first, so that anything else on the cell shows.
    let (corpses, others): (Vec<_>, Vec<_>) =
        knowledge.items(view).partition(|(_, item)| item.corpse_of.is_some());
    for (pos, item) in corpses.into_iter().chain(others) {
        let is_on_stairs = world.here.terrain(pos).is_some_and(|it| it.def.stairs.is_some());
        if !(is_on_stairs && item.corpse_of.is_some()) {
            let subject = items.seeming(&item.kind, &item.def.about.name).map(Subject::Item);
            draw(&mut cells[pos], item.def.glyph.0, item.def.color, subject);
        }
    }
    let light = Light::of(world);
    for pos in view.cells().filter(|&pos| knowledge.terrain(pos).is_some()) {
        let Cell { style, states, .. } = &mut cells[pos];
        *style = if knowledge.sees(pos) {
            light.on_seen(pos, *style)
        } else {
            states.push("remembered");
            light.on_remembered(*style)
        };
    }
    fields(knowledge, &mut cells);
    let mut monsters = Kinds::of(&world.defs.monsters);
    for pos in view.cells().filter(|&pos| knowledge.sees(pos)) {
        occupants(knowledge, pos, &mut cells[pos], &mut monsters);
    }
    for flash in flashes {
        for &pos in flash.cells.iter().filter(|&&pos| view.contains(pos)) {
            draw(
                &mut cells[pos],
                flash.glyph,
                Color::parse(&flash.color).unwrap_or_default(),
                None,
            );
            cells[pos].states.push("flash");
        }
    }
    if let Some(cursor) = cursor {
        for pos in highlighted(knowledge, cursor).into_iter().filter(|&pos| view.contains(pos)) {
            let cell = &mut cells[pos];
            cell.style.background = Some(AIM);
            cell.states.push("aim");
            if knowledge.actor_at(pos).is_none() {
                (cell.glyph, cell.subject) = (Some('*'), None);
            }
        }
        if let Some(cell) = cells.get_mut(cursor.pos) {
            cell.style.is_inverse = true;
            cell.states.push("cursor");
        }
    }
    cells
}

fn draw(cell: &mut Cell, glyph: char, color: Color, subject: Option<Subject>) {
    (cell.glyph, cell.style.color, cell.subject) = (Some(glyph), Some(color), subject);
}

fn terrain<'a>(knowledge: &Knowledge<'a>, pos: Pos, tiles: &mut Kinds<'a, TileDef>) -> Cell {
    let Some(terrain) = knowledge.terrain(pos) else { return Cell::default() };
    let ground = tiles.seeming(&terrain.cell.tile, terrain.name());
    Cell {
        glyph: Some(terrain.glyph),
        style: Style { background: terrain.def.background, ..Style::of(terrain.color) },
        subject: ground.clone().map(Subject::Tile),
        ground,
        states: Vec::from_iter(terrain.opaque.then_some("opaque")),
        ..Cell::default()
    }
}

/// Each field tints its cells by its intensity, and glows on those around.
fn fields(knowledge: &Knowledge, cells: &mut Grid<Cell>) {
    let (world, view) = (knowledge.world, cells.bounds());
    for (id, def, intensities) in
        world.here.fields.iter().filter_map(|(id, it)| Some((id, world.defs.fields.get(id)?, it)))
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
            cells[pos].field = Some(id.clone());
            if let Some(glyph) = def.glyph {
                draw(&mut cells[pos], glyph.0, def.color, Some(Subject::Field(id.clone())));
            }
        }
        for (pos, &strength) in strengths.iter().filter(|&(_, &strength)| strength > 0) {
            let background = &mut cells[pos].style.background;
            *background = Some(blend(background.unwrap_or(Color::hex(0)), def.color, strength));
        }
    }
}

/// Puts a threat and an actor on a cell that is seen.
fn occupants<'a>(
    knowledge: &Knowledge<'a>,
    pos: Pos,
    cell: &mut Cell,
    monsters: &mut Kinds<'a, MonsterDef>,
) {
    let world = knowledge.world;
    if world.here.threats.contains_key(&pos) {
        draw(cell, '×', Color::hex(0xff_d0c0), None);
        cell.states.push("threat");
        cell.style.background = Some(THREAT);
    }
    if let Some(actor) = knowledge.actor_at(pos) {
        let subject = monsters.seeming(&actor.kind, &actor.def.about.name).map(Subject::Actor);
        draw(cell, actor.def.glyph.0, actor.def.color, subject);
        cell.states.extend(actor.is_player().then_some("player"));
        cell.states.extend(actor.asleep.then_some("asleep"));
        let percent =
            i64::from(actor.hp) * 100 / i64::from(actor.number(BuiltinStat::MaxHp).max(1));
        cell.health = (percent < 100).then_some(percent as u8);
        // An actor hides the mark under it, and not every terminal has a background to show that by.
        (cell.style.is_bold, cell.style.is_inverse) =
            (!actor.asleep, world.here.threats.contains_key(&pos));
        if !actor.is_player() && world.stance(ActorId::PLAYER, actor.id) == Stance::Ally {
            cell.style.background = Some(Color::hex(0x18_4020));
            cell.states.push("ally");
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
