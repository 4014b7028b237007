//! The bottom line: the keys that matter on the screen that is shown.

use crate::content::Target;
use crate::scene::screens::{Purpose, Screen};
use crate::scene::{Key, Line, Stack, Style};
use crate::world::World;

/// Each key is a name in braces for a command's, or else as it is to be shown.
pub fn paint(stack: &Stack, world: &World) -> Line {
    let pause = if stack.clock.is_paused { "go on" } else { "pause" };
    let faster = format!("faster (×{})", stack.clock.speed());
    let pairs: &[(&str, &str)] = match stack.screens.last() {
        None if world.encounters.open.is_some() => {
            &[("{wait}", "back to the encounter"), ("{look}", "look")]
        }
        None if world.is_over() => {
            &[("{wait}", "back to the end"), ("{look}", "look"), ("{exit}", "exit")]
        }
        None if world.game.clock.is_some() => &[
            ("{pause}", pause),
            ("{wait}", "step"),
            ("{faster}", &faster),
            ("{slower}", "slower"),
            ("{help}", "help"),
            ("{exit}", "exit"),
        ],
        None => &[
            ("{help}", "help"),
            ("{explore}", "explore"),
            ("{fight}", "fight"),
            ("{look}", "look"),
            ("{inventory}", "items"),
            ("{menu}", "menu"),
            ("{exit}", "exit"),
        ],
        Some(Screen::Cursor(it)) if it.purpose == Purpose::Look => {
            &[("arrows", "move"), ("Tab", "next"), ("Enter", "go there"), ("Esc", "back")]
        }
        Some(Screen::Cursor(it)) if it.purpose.target(world) == Target::Direction => {
            &[("a direction", "that way"), ("Enter", "as shown"), ("Esc", "back")]
        }
        Some(Screen::Cursor(_)) => {
            &[("arrows", "aim"), ("Tab", "next"), ("Enter", "confirm"), ("Esc", "back")]
        }
        Some(Screen::Menu(_)) => &[("arrows", "select"), ("Enter", "choose"), ("Esc", "back")],
        Some(Screen::Help(_) | Screen::History(_) | Screen::Trouble(..)) => {
            &[("arrows", "scroll"), ("Esc", "back")]
        }
        Some(Screen::Encounter(_)) => &[
            ("1–9", "choose"),
            ("arrows", "select"),
            ("Enter", "confirm"),
            ("{inventory}", "items"),
            ("Esc", "see the map"),
        ],
        Some(Screen::EncounterResult(_)) => &[("any key", "go on")],
        Some(Screen::Scroll(_)) => &[("Enter", "begin"), ("{help}", "help"), ("{exit}", "exit")],
        Some(Screen::End) => &[
            ("Enter", "new run"),
            ("R", "same seed"),
            (if stack.keys.key("title").is_some() { "P" } else { "{title}" }, "past runs"),
            ("{history}", "messages"),
            ("Esc", "map"),
            ("{exit}", "exit"),
        ],
        Some(Screen::Prompt(_)) => &[("Enter", "confirm"), ("Esc", "back")],
        Some(Screen::Confirm { question, yes, .. }) => {
            return Line::new(question, Style::KEY).clicking(Some(*yes));
        }
    };
    let bound = |&(key, what): &(&str, &str)| match key
        .strip_prefix('{')
        .and_then(|it| it.strip_suffix('}'))
    {
        Some(name) => Some(key_hints(&[(&stack.keys.key(name)?.to_string(), what)])),
        None => Some(key_hints(&[(key, what)])),
    };
    pairs.iter().filter_map(bound).fold(Line::default(), Line::then)
}

/// Keys with what they do. A click on one is a press of it.
pub fn key_hints(pairs: &[(&str, &str)]) -> Line {
    let each = pairs.iter().map(|&(key, what)| {
        let pressed = Key::named(key).or(["Esc", "any key"].contains(&key).then_some(Key::Escape));
        Line::new(key, Style::KEY)
            .and(format!(" {what}"), Style::FAINT)
            .clicking(pressed)
            .and("   ", Style::PLAIN)
    });
    each.fold(Line::default(), Line::then)
}
