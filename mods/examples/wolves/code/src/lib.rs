//! A pack with a leader. Shows groups, state that a group shares, statuses, and reacting to a
//! death.

use shiver_sdk::prelude::*;

/// Goes for the prey that its leader has chosen, and otherwise keeps to her heel.
#[derive(Default, Serialize, Deserialize)]
struct Wolf;

impl Monster for Wolf {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let me = turn.me();
        let enemy = turn.nearest_enemy();
        if me.has_status("routed") {
            turn.think("routed");
            let Some(enemy) = enemy else { return Action::Wait };
            return turn.step_away(enemy.pos).unwrap_or(Action::Wait);
        }
        if me.has_tag("leader") {
            let quarry = enemy.as_ref().map(|enemy| enemy.pos);
            turn.store(me.group, "quarry", &quarry);
        }
        if let Some(enemy) = enemy {
            turn.think("attacking");
            return turn.attack_or_approach(enemy);
        }
        if let Some(quarry) = turn.load::<Option<Pos>>(me.group, "quarry") {
            turn.think("answering the call");
            turn.mark(quarry);
            return turn.step_toward(quarry).unwrap_or(Action::Wait);
        }
        turn.think("roaming");
        let leader = turn.allies().find(|ally| ally.group == me.group && ally.has_tag("leader"));
        if let Some(leader) = leader
            && leader.pos.distance(me.pos) > 2
            && let Some(step) = turn.step_toward(leader.pos)
        {
            return step;
        }
        turn.wander()
    }
}

/// When its monster dies, the morale of her group breaks.
#[derive(Default, Serialize, Deserialize)]
struct Leader;

impl Behaviour for Leader {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor: leader, .. } = event else { return };
        cx.forget(leader.group, "quarry");
        let mut pack = cx.omniscient().actors(Find::kind("wolf"));
        pack.retain(|wolf| wolf.group == leader.group);
        for wolf in &pack {
            cx.add_status(wolf.id, "routed", None);
        }
        if !pack.is_empty() {
            cx.say(Message::new("The pack breaks and runs!").if_seen(leader.pos));
        }
    }
}

shiver_sdk::export!(Wolf, Leader);
