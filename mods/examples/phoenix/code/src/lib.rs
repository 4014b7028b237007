//! An item that averts a death. Shows `before_death`, and where damage comes from.

use shiver_sdk::prelude::*;

const HP_REGAINED: i32 = 9;

#[derive(Default, Serialize, Deserialize)]
struct Rebirth;

impl Behaviour for Rebirth {
    const TOPICS: &[Topic] = &[Topic::Death];

    fn before_death(&mut self, cx: &mut Context, death: &Death) -> Verdict {
        let Some(feather) = cx.own_item().filter(|_| death.source != DamageSource::Fall) else {
            return Verdict::Allow;
        };
        cx.say("The feather flares, and {me} {me:rise|rises} from its ashes.");
        cx.destroy(feather);
        cx.set_stat(death.actor, "hp", HP_REGAINED);
        Verdict::refuse("")
    }
}

shiver_sdk::export!(Rebirth);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_does_nothing_against_a_fall() {
        assert_eq!(Map::new("@").dying('@', &mut Rebirth, DamageSource::Fall).refusal, None);
    }
}
