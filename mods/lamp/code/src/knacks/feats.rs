//! Tells an actor's perks and gear of what the actor has done, which no event of the host's does.

use shiver_sdk::prelude::*;

/// How near a death must be to count as the player's `kill`, whatever caused it.
const KILL_RANGE: i32 = 7;
const JUGGLING_CHANCE: i32 = 50;

/// Sends the signal that `OnFeat` listens for.
pub fn announce_feat(cx: &Context, feat: &str, actor: ActorId, pos: Pos) {
    let mut signal = Signal::new(feat).at(pos);
    signal.actor = Some(actor);
    cx.signal(signal);
}

/// Announces the player's throws and kills. Shoves and dashes announce themselves.
#[derive(Default, Serialize, Deserialize)]
pub struct Feats;

impl Behaviour for Feats {
    const TOPICS: &[Topic] = &[Topic::Landed, Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        match event {
            Event::Landed { item, by: ActorId::PLAYER, hit: Some(victim), .. } => {
                // The missile may have killed its victim, or driven it back.
                let pos = cx.omniscient().actor(*victim).map_or(item.pos, |victim| victim.pos);
                announce_feat(cx, "throw", ActorId::PLAYER, pos);
                juggle(cx, item);
            }
            Event::Died { actor, .. }
                if actor.is_enemy()
                    && actor.pos.within(cx.omniscient().player().pos, KILL_RANGE) =>
            {
                announce_feat(cx, "kill", ActorId::PLAYER, actor.pos);
            }
            _ => {}
        }
    }
}

/// The juggler's perk: a missile that is still lying where it hit may come back.
fn juggle(cx: &Context, missile: &Item) {
    if missile.has_tag("missile")
        && cx.omniscient().player().has_status("juggler")
        && cx.omniscient().item(missile.id).is_some_and(|item| item.holder.is_none())
        && cx.dice().chance(JUGGLING_CHANCE)
    {
        cx.say(Message::new("You catch {it} on the rebound.").with("it", missile));
        cx.take(missile.id, ActorId::PLAYER);
    }
}
