//! The map: what is seen, what is remembered, and the camera.

use super::apparent_kinds::ApparentKinds;
use super::light::{BLACK, Light, blend};
use crate::content::{BuiltinStat, Color, MonsterDef};
use crate::player::{Knowledge, KnownFacts};
use crate::rules::{splash, usage};
use crate::scene::frame::{MapCell, Subject};
use crate::scene::layout::FrontEnd;
use crate::scene::screens::{Cursor, CursorPurpose};
use crate::scene::text::Style;
use crate::world::{Actor, World};
use shiver_sdk::facts::{Facts, line_of_fire};
use shiver_sdk::{Action, ActorId, Flash, Grid, Pos, Rect, Stance};

const THREAT_COLOR: Color = Color::hex(0xff_d0c0);
const THREAT_BACKGROUND: Color = Color::hex(0x90_2020);
const AIM_BACKGROUND: Color = Color::hex(0x50_4818);
const ALLY_BACKGROUND: Color = Color::hex(0x18_4020);
/// In a large window, the camera moves when its focus comes within this many cells of an edge.
const MAX_CAMERA_MARGIN: i32 = 9;

/// The cells that fill `rect`. The `camera` is the level's cell at its top left, and is moved to
/// follow the cursor or else the player.
pub fn paint(
    camera: &mut Option<Pos>,
    flashes: &[Flash],
    knowledge: &Knowledge,
    cursor: Option<&Cursor>,
    rect: Rect,
    front_end: FrontEnd,
) -> Grid<MapCell> {
    let corner = next_camera(*camera, knowledge.world, cursor, rect);
    *camera = Some(corner);
    let view = Rect { x: corner.x, y: corner.y, ..rect };

    // Each layer is painted over those before it.
    let mut cells = terrain_cells(knowledge, view);
    paint_items(knowledge, &mut cells);
    paint_light(knowledge, &mut cells, front_end);
    paint_fields(knowledge, &mut cells);
    paint_threats_and_actors(knowledge, &mut cells);
    paint_flashes(flashes, &mut cells);
    if let Some(cursor) = cursor {
        paint_cursor(knowledge, cursor, &mut cells);
    }
    cells
}

fn next_camera(old: Option<Pos>, world: &World, cursor: Option<&Cursor>, rect: Rect) -> Pos {
    if let Some(old) = old
        && cursor.is_some_and(|cursor| cursor.follows_pointer)
    {
        return old;
    }
    let focus = match cursor {
        Some(cursor) => cursor.pos,
        None => world.player().pos,
    };
    let level = world.bounds();
    let x = first_shown(old.map(|old| old.x), focus.x, rect.width, level.width);
    let y = first_shown(old.map(|old| old.y), focus.y, rect.height, level.height);
    Pos::new(x, y)
}

/// The first of the `shown` cells along one axis. It stays where it was until the focus nears an
/// edge, since moving it redraws the whole map. A level that fits is centred.
fn first_shown(old: Option<i32>, focus: i32, shown: i32, level_length: i32) -> i32 {
    if level_length <= shown {
        return (level_length - shown) / 2;
    }
    let margin = (shown / 3).min(MAX_CAMERA_MARGIN);
    let first = match old {
        Some(old) if (old + margin..old + shown - margin).contains(&focus) => old,
        _ => focus - shown / 2,
    };
    first.clamp(0, level_length - shown)
}

fn set_glyph(cell: &mut MapCell, glyph: char, color: Color, subject: Option<Subject>) {
    cell.glyph = Some(glyph);
    cell.style.color = Some(color);
    cell.subject = subject;
}

fn terrain_cells(knowledge: &Knowledge, view: Rect) -> Grid<MapCell> {
    let mut kinds = ApparentKinds::new(&knowledge.world.defs.tiles);
    Grid::from_fn(view, |pos| {
        let Some(terrain) = knowledge.terrain(pos) else { return MapCell::default() };
        let ground = kinds.get(Some(&terrain.cell.tile), terrain.name());
        MapCell {
            glyph: Some(terrain.glyph),
            style: Style { background: terrain.def.background, ..Style::of(terrain.color) },
            subject: ground.clone().map(Subject::Tile),
            ground,
            states: if terrain.opaque { vec!["opaque"] } else { Vec::new() },
            ..MapCell::default()
        }
    })
}

/// A corpse hides neither another item nor the stairs.
fn paint_items(knowledge: &Knowledge, cells: &mut Grid<MapCell>) {
    let world = knowledge.world;
    let mut kinds = ApparentKinds::new(&world.defs.items);
    let (corpses, others): (Vec<_>, Vec<_>) =
        knowledge.items(cells.bounds()).partition(|(_, item)| item.corpse_of.is_some());
    for (pos, item) in corpses.into_iter().chain(others) {
        let is_on_stairs =
            world.here.terrain(pos).is_some_and(|terrain| terrain.def.stairs.is_some());
        if is_on_stairs && item.corpse_of.is_some() {
            continue;
        }
        let appearance = world.item_appearance(item);
        let kind = kinds.of_thing(&item.kind, &item.def.about.name, item.def.glyph, &appearance);
        set_glyph(&mut cells[pos], appearance.glyph, appearance.color, kind.map(Subject::Item));
    }
}

fn paint_light(knowledge: &Knowledge, cells: &mut Grid<MapCell>, front_end: FrontEnd) {
    let light = Light::of(knowledge.world, cells.bounds(), front_end);
    for pos in cells.bounds().cells() {
        if knowledge.terrain(pos).is_none() {
            continue;
        }
        let cell = &mut cells[pos];
        if knowledge.sees(pos) {
            cell.style = light.seen_style(pos, cell.style);
            if light.is_unlit(pos) {
                cell.states.push("unlit");
            }
        } else {
            cell.style = light.remembered_style(cell.style);
            cell.states.push("remembered");
        }
    }
}

/// Each field tints its cells by its intensity, and glows on those around.
fn paint_fields(knowledge: &Knowledge, cells: &mut Grid<MapCell>) {
    let world = knowledge.world;
    let view = cells.bounds();
    for (id, intensities) in &world.here.fields {
        let Some(def) = world.defs.fields.get(id) else { continue };
        let mut tints = Grid::filled(view, 0);
        for (&pos, &intensity) in intensities {
            if !view.contains(pos) || !knowledge.sees(pos) {
                continue;
            }
            for near in Rect::around(pos, def.glow.0).intersection(view).cells() {
                if knowledge.sees(near) {
                    tints[near] = tint_percent(intensity, pos.distance(near)).max(tints[near]);
                }
            }
            cells[pos].field = Some(id.clone());
            if let Some(glyph) = def.glyph {
                set_glyph(&mut cells[pos], glyph.0, def.color, Some(Subject::Field(id.clone())));
            }
        }

        for (pos, &tint) in tints.iter() {
            if tint > 0 {
                let style = &mut cells[pos].style;
                style.background = Some(blend(style.background.unwrap_or(BLACK), def.color, tint));
            }
        }
    }
}

/// How strongly one cell of a field tints a cell that is `distance` away.
fn tint_percent(intensity: u8, distance: i32) -> u32 {
    (30 + u32::from(intensity.min(10)) * 3) / (1 + distance as u32)
}

fn paint_threats_and_actors(knowledge: &Knowledge, cells: &mut Grid<MapCell>) {
    let world = knowledge.world;
    let mut kinds = ApparentKinds::new(&world.defs.monsters);
    for pos in cells.bounds().cells() {
        if !knowledge.sees(pos) {
            continue;
        }
        let cell = &mut cells[pos];
        let is_threatened = world.is_threatened(pos);
        if is_threatened {
            set_glyph(cell, '×', THREAT_COLOR, None);
            cell.states.push("threat");
            cell.style.background = Some(THREAT_BACKGROUND);
        }
        if let Some(actor) = knowledge.actor_at(pos) {
            paint_actor(world, actor, cell, &mut kinds);
            // An actor hides the ×, and not every terminal has a background to show the threat by.
            cell.style.is_inverse = is_threatened;
        }
    }
}

fn paint_actor<'a>(
    world: &World,
    actor: &'a Actor,
    cell: &mut MapCell,
    kinds: &mut ApparentKinds<'a, MonsterDef>,
) {
    let appearance = world.actor_appearance(actor);
    let kind = kinds.of_thing(&actor.kind, &actor.def.about.name, actor.def.glyph, &appearance);
    set_glyph(cell, appearance.glyph, appearance.color, kind.map(Subject::Actor));
    cell.style.is_bold = !actor.asleep;

    if actor.is_player() {
        cell.states.push("player");
    }
    if actor.asleep {
        cell.states.push("asleep");
    }
    let stance = world.stance(ActorId::PLAYER, actor.id);
    if !actor.is_player() && stance == Stance::Ally {
        cell.style.background = Some(ALLY_BACKGROUND);
        cell.states.push("ally");
    }
    // A hidden player is only the camera of a watched fight, and has neither friends nor foes.
    cell.style.is_underlined =
        !actor.is_player() && stance != Stance::Enemy && !world.player().hidden;
    if cell.style.is_underlined && stance != Stance::Ally {
        cell.states.push("neutral");
    }

    let max_hp = actor.builtin_stat(BuiltinStat::MaxHp).max(1);
    let percent = i64::from(actor.hp) * 100 / i64::from(max_hp);
    if percent < 100 {
        cell.health = Some(percent as u8);
    }
}

fn paint_flashes(flashes: &[Flash], cells: &mut Grid<MapCell>) {
    for flash in flashes {
        for &pos in &flash.cells {
            if let Some(cell) = cells.get_mut(pos) {
                set_glyph(cell, flash.glyph, Color::parse(&flash.color).unwrap_or_default(), None);
                cell.states.push("flash");
            }
        }
    }
}

fn paint_cursor(knowledge: &Knowledge, cursor: &Cursor, cells: &mut Grid<MapCell>) {
    for pos in highlighted_cells(knowledge, cursor) {
        if knowledge.terrain(pos).is_none() {
            continue;
        }
        let Some(cell) = cells.get_mut(pos) else { continue };
        cell.style.background = Some(AIM_BACKGROUND);
        cell.states.push("aim");
        if knowledge.actor_at(pos).is_none() {
            cell.glyph = Some('*');
            cell.subject = None;
        }
    }
    if let Some(cell) = cells.get_mut(cursor.pos) {
        cell.style.is_inverse = true;
        cell.states.push("cursor");
    }
}

/// The cells that aiming would cover, or those that the monster under the cursor has in mind.
fn highlighted_cells(knowledge: &Knowledge, cursor: &Cursor) -> Vec<Pos> {
    let world = knowledge.world;
    match cursor.action() {
        Some(Action::Throw(item, _)) => {
            let mut cells = line_of_fire(&KnownFacts::of(world), world.player().pos, cursor.pos);
            if let Some(item) = world.item(item).filter(|item| world.is_kind_of_item_known(item))
                && let Some(&landing) = cells.last()
            {
                cells.extend(splash(world, &item.def, landing));
            }
            cells
        }
        Some(action) => {
            usage(world, ActorId::PLAYER, &action).map(|usage| usage.cells).unwrap_or_default()
        }
        None if cursor.purpose != CursorPurpose::Look => Vec::new(),
        None => {
            let thought = knowledge.actor_at(cursor.pos).and_then(|actor| actor.thought.as_ref());
            thought.map(|thought| thought.marks.clone()).unwrap_or_default()
        }
    }
}
