//! The standard brain, for a monster that only needs to chase and fight.

use shiver_sdk::prelude::*;

/// Always knows where the player is, walks a shortest path there, and attacks when it can.
/// On the player's side, it fights the enemies that it sees and otherwise stays close.
#[derive(Default, Serialize, Deserialize)]
pub struct Hunter;

impl Monster for Hunter {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(player) = turn.enemies().find(|enemy| enemy.is_player()) {
            return hunt(turn, player);
        }
        let player = turn.omniscient().player();
        if player.is_enemy() { hunt(turn, &player) } else { escort(turn, &player) }
    }
}

fn hunt(turn: &Turn, player: &Actor) -> Action {
    turn.think("hunting");
    let action = turn.attack_or_approach(player);
    // When its way is barred, it attacks any enemy that it can reach instead.
    if action == Action::Wait
        && let Some(enemy) = turn.enemies().find(|enemy| turn.can_reach(enemy))
    {
        return Action::Attack(enemy.id);
    }
    action
}

/// Fights any enemy in sight. With none, it follows the player if they are on the same side.
fn escort(turn: &Turn, player: &Actor) -> Action {
    if let Some(enemy) = turn.nearest_enemy() {
        return turn.attack_or_approach(enemy);
    }
    if player.is_ally() {
        return turn.step_toward(player.pos).unwrap_or(Action::Wait);
    }
    Action::Wait
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[track_caller]
    fn check(map: &str, expected: Action) {
        assert_eq!(Map::new(map).decide('h', &mut Hunter).action, expected);
    }

    #[test]
    fn it_goes_round_a_wall_to_a_player_that_it_cannot_see() {
        check(
            "
            @#h
            .#.
            ...",
            Action::Move(Dir::South),
        );
    }

    #[test]
    fn it_attacks_when_it_can() {
        check(
            "
            @.
            .h",
            Action::Attack(ActorId::PLAYER),
        );
    }

    #[test]
    fn it_cuts_no_corner() {
        check(
            "
            @#
            .h",
            Action::Move(Dir::West),
        );
    }

    #[test]
    fn it_queues_in_a_corridor() {
        check("@xh.", Action::Wait);
    }

    #[test]
    fn it_waits_when_there_is_no_way() {
        check("@#.h", Action::Wait);
    }
}
