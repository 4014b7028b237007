//! Counts kills for the sidebar, and says on the look screen what a monster is worth.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Tally;

impl Behaviour for Tally {
    const TOPICS: &[Topic] = &[Topic::Died, Topic::Look];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Died { by: Some(ActorId::PLAYER), .. } = event {
            cx.change_stat(ActorId::PLAYER, "scalps", 1);
        }
    }

    fn on_look(&self, cx: &Context, pos: Pos) -> Vec<Text> {
        match cx.omniscient().actor_at(pos) {
            Some(actor) if actor.is_enemy() && !actor.hidden => {
                vec!["It is worth one scalp.".into()]
            }
            _ => Vec::new(),
        }
    }
}

shiver_sdk::export!(Tally);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn the_player_is_worth_nothing() {
        assert_eq!(Map::new("@s").look('@', &mut Tally).lines, [""; 0]);
    }
}
