//! A boss with two phases. Shows an ability with a cost, corpses, spawning, and stopping an effect.

use shiver_sdk::prelude::*;

/// The first phase: raises what corpses it can, and keeps away.
#[derive(Default, Serialize, Deserialize)]
struct Necromancer;

impl Monster for Necromancer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(enemy) = turn.nearest_enemy() else { return Action::Wait };
        for corpse in turn.corpses() {
            let spell = Action::Ability("raise".into(), Some(corpse.pos));
            if turn.could(spell.clone()).is_ok() {
                turn.think("raising the dead");
                return spell;
            }
        }
        turn.think("keeping away");
        let is_close = enemy.pos.distance(turn.pos()) < 4;
        if is_close && let Some(step) = turn.step_away(enemy.pos) {
            return step;
        }
        if turn.can_reach(&enemy) { Action::Attack(enemy.id) } else { Action::Wait }
    }
}

/// The ability: a corpse becomes a skeleton on its user's side.
#[derive(Default, Serialize, Deserialize)]
struct Raise;

impl Behaviour for Raise {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let items = cx.omniscient().items(Find::all().near(usage.target, 0));
        let Some(user) = cx.omniscient().actor(usage.user) else {
            return Verdict::refuse("No corpse lies there.");
        };
        let Some(corpse) = items.iter().find(|item| item.corpse_of.is_some()) else {
            return Verdict::refuse("No corpse lies there.");
        };
        let line = Message::new("{corpse} sheds its flesh and stands.").with("corpse", corpse);
        cx.say(line.if_seen(corpse.pos));
        cx.destroy(corpse.id);
        cx.spawn(Spawn::new("core:skeleton", corpse.pos).faction(user.faction).group(user.group));
        Verdict::Allow
    }
}

/// Turns the blow that would kill its monster into the start of the second phase.
#[derive(Default, Serialize, Deserialize)]
struct SecondLife;

impl Behaviour for SecondLife {
    const TOPICS: &[Topic] = &[Topic::Effect];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        let Effect::Damage { target, amount, .. } = *effect else { return Verdict::Allow };
        let Some(me) = cx.omniscient().actor(target) else { return Verdict::Allow };
        if amount < me.hp {
            return Verdict::Allow;
        }
        cx.say(Message::new("{me} falls, and something cold steps out of him.").if_seen(me.pos));
        // A transformed monster keeps its share of hit points, so they are restored first.
        cx.heal(me.id, me.max_hp);
        cx.transform(me.id, "wraith");
        Verdict::refuse("He is not done.")
    }
}

shiver_sdk::export!(Necromancer, Raise, SecondLife);
