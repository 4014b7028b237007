//! What outlasts a run. Shows the profile, and the end of a run.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Memorial {
    has_greeted: bool,
}

impl Behaviour for Memorial {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Ended];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        match *event {
            Event::Ended { won, .. } => remember_run(cx, won),
            _ if !self.has_greeted => {
                self.has_greeted = true;
                if cx.load(Scope::Profile, "has_died") {
                    cx.say("Somebody who came before has left you a tonic.");
                    cx.give(ActorId::PLAYER, "lamp:tonic");
                }
            }
            _ => {}
        }
    }
}

fn remember_run(cx: &Context, won: bool) {
    let lengths: Vec<u32> = cx.load(Scope::Profile, "lengths");
    if lengths.iter().max().is_some_and(|&longest| cx.turn_number() > longest) {
        cx.say("This was your longest run.");
    }
    // Two runs that are played at once each add their own entry to the list.
    cx.add_to_profile("lengths", &cx.turn_number());
    if !won {
        cx.store(Scope::Profile, "has_died", &true);
    }
}

shiver_sdk::export!(Memorial);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn a_win_unlocks_nothing() {
        let effects = Map::new("@").end_run(&mut Memorial::default(), true).effects;
        assert!(matches!(effects[..], [Effect::AddToProfile { .. }]));
    }
}
