//! How the pedlar comes to know that the player has hurt her, or killed her.

use shiver_sdk::prelude::*;

/// The flag that is set from when the player hurts her until amends are made.
pub const WRONGED: &str = "has_wronged_pedlar";
const KILLED: &str = "has_killed_pedlar";
/// She blames a fire on a `fiery` monster this near, and otherwise on a player this near.
const BLAME_RANGE: i32 = 12;

/// Every pedlar in a run is the same one, so once she is dead no other appears.
#[derive(Default, Serialize, Deserialize)]
pub struct Grudge;

impl Behaviour for Grudge {
    const TOPICS: &[Topic] = &[Topic::Damaged, Topic::Died, Topic::Spawned];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Some(me) = cx.own_actor() else { return };
        match event {
            Event::Spawned { .. } if cx.flag(KILLED) != 0 => cx.remove(me),
            Event::Died { .. } => cx.set_flag(KILLED, 1),
            Event::Damaged { by, .. } if cx.flag(WRONGED) == 0 && is_players_doing(cx, me, *by) => {
                cx.say("\"I saw who did that!\" shrieks the pedlar.");
                cx.set_flag(WRONGED, 1);
            }
            _ => {}
        }
    }
}

/// Fire and gas are nobody's by the rules, so she goes by who is about.
fn is_players_doing(cx: &Context, me: ActorId, by: Option<ActorId>) -> bool {
    if by.is_some_and(|by| by != me) {
        return by == Some(ActorId::PLAYER);
    }
    let Some(me) = cx.omniscient().actor(me) else { return false };
    let nearby = cx.omniscient().actors(Find::all().near(me.pos, BLAME_RANGE));
    nearby.iter().any(Actor::is_player)
        && !nearby.iter().any(|other| other.has_tag("fiery") && !other.asleep)
        && cx.tiles(Find::kind("vent").near(me.pos, 4)).is_empty()
}
