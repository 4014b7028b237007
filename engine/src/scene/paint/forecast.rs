//! The odds against the monster under the cursor, which the sidebar shows in place of who is in sight.

use super::player_lines::Detail;
use super::sidebar::monster_lines;
use crate::game::Game;
use crate::player::{Forecast, cells_struck};
use crate::rules::Odds;
use crate::scene::text::{Line, Style};
use crate::words::capitalised;
use crate::world::{Actor, World};
use shiver_sdk::Action;

/// How a fight between the player and `monster` would go. If the player is aiming, that action's
/// odds take the place of a blow's.
pub fn lines(
    game: &Game,
    monster: &Actor,
    aimed: Option<&Action>,
    detail: Detail,
    width: usize,
) -> Vec<Line> {
    let world = game.world();
    let mut lines = monster_lines(world, monster, detail, width);
    let Some(forecast) = Forecast::new(game, monster) else {
        lines.extend(Line::wrapped("You do not know what it can do.", width, Style::FAINT));
        return lines;
    };
    let speed = world.known_stat(monster, "speed").unwrap_or_default();
    let sight = world.known_stat(monster, "sight").unwrap_or_default();
    lines.push(Line::new(format!("  speed {speed}, sight {sight}"), Style::PLAIN));

    match aimed {
        None => lines.extend(attack_lines("Your attack", forecast.players_blow(), monster.hp)),
        Some(throw @ Action::Throw(..)) if !cells_struck(world, throw).contains(&monster.pos) => {
            lines.extend(note_lines(&heading(world, throw), "  will not reach it"))
        }
        Some(action) => {
            lines.extend(aimed_lines(&heading(world, action), forecast.aimed(action), monster.hp))
        }
    }
    lines.extend(attack_lines("Its attack", forecast.monsters_blow(), world.player().hp));
    if forecast.is_uncertain() {
        lines.push(Line::new("as far as you know", Style::FAINT));
    }
    lines
}

fn heading(world: &World, action: &Action) -> String {
    match action {
        Action::Ability(ability, _) => capitalised(&world.defs.abilities.name(ability)),
        Action::Use(item, _) => {
            world.item(*item).map(|item| capitalised(&world.item_name(item))).unwrap_or_default()
        }
        _ => "Your throw".into(),
    }
}

fn aimed_lines(heading: &str, odds: Option<Odds>, target_hp: i32) -> Vec<Line> {
    let note = match odds {
        Some(odds) if odds.hits > 0 => return attack_lines(heading, odds, target_hp),
        Some(_) => "  no direct damage",
        None => "  odds unknown",
    };
    note_lines(heading, note)
}

fn note_lines(heading: &str, note: &str) -> Vec<Line> {
    vec![Line::default(), Line::new(heading, Style::STRONG), Line::new(note, Style::PLAIN)]
}

fn attack_lines(heading: &str, odds: Odds, target_hp: i32) -> Vec<Line> {
    let about = if odds.is_sampled { "about " } else { "" };
    let mut lines = vec![
        Line::default(),
        Line::new(heading, Style::STRONG),
        Line::new(format!("  {about}{}% to hit", odds.hit_percent()), Style::PLAIN),
    ];
    if odds.least == odds.most {
        lines.push(Line::new(format!("  {} damage", odds.most), Style::PLAIN));
    } else {
        lines.push(Line::new(format!("  {}–{} damage", odds.least, odds.most), Style::PLAIN));
        let is_fatal = odds.most >= target_hp;
        let worst = format!("  {about}{}% to do {}", odds.percent_of_most(), odds.most);
        lines.push(Line::new(worst, if is_fatal { Style::KEY } else { Style::PLAIN }));
    }
    let kills = match odds.attacks_to_take(target_hp) {
        Some(attacks) => format!("  kills in about {attacks}"),
        None => "  cannot kill".into(),
    };
    lines.push(Line::new(kills, Style::PLAIN));
    lines
}
