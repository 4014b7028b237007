//! Two statuses that turn into each other. Their bug needs a bearer who is both wet and hasted.

use shiver_sdk::prelude::*;

const TURNS: u32 = 8;

/// Gives a fever to whoever its monster hits.
#[derive(Default, Serialize, Deserialize)]
pub struct Bite;

impl Behaviour for Bite {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Attacked { attacker, target, strike, .. } = event
            && cx.own_actor() == Some(*attacker)
            && strike.landed()
        {
            cx.add_status(*target, "fever", TURNS);
        }
    }
}

/// A fever that is caught while wet becomes a chill.
#[derive(Default, Serialize, Deserialize)]
pub struct Fever;

impl Behaviour for Fever {
    const TOPICS: &[Topic] = &[Topic::Status];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Some(bearer) = who_caught(cx, event, "fever")
            && bearer.has_status("core:wet")
        {
            cx.remove_status(bearer.id, "fever");
            cx.add_status(bearer.id, "chill", TURNS);
        }
    }
}

/// A chill that is caught while hasted becomes a fever.
#[derive(Default, Serialize, Deserialize)]
pub struct Chill;

impl Behaviour for Chill {
    const TOPICS: &[Topic] = &[Topic::Status];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Some(bearer) = who_caught(cx, event, "chill")
            && bearer.has_status("core:hasted")
        {
            if bearer.has_status("core:wet") && cx.setting("fixed").is_true() {
                return;
            }
            cx.remove_status(bearer.id, "chill");
            cx.add_status(bearer.id, "fever", TURNS);
        }
    }
}

/// The actor that gained the status `name` in `event`, if that is what happened.
fn who_caught(cx: &Context, event: &Event, name: &str) -> Option<Actor> {
    match event {
        Event::Status { actor, status, gained: true, .. } if status.is(name) => {
            cx.omniscient().actor(*actor)
        }
        _ => None,
    }
}
