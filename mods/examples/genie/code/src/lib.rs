//! Questions. Shows each kind of them, and overrides on one item.

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

#[derive(Default, Serialize, Deserialize)]
struct Genie;

#[derive(Serialize, Deserialize)]
enum Wish {
    Sharpen,
    Leap,
    Gust,
    Vigour,
    Name,
    Nothing,
}

impl Encounter for Genie {
    type Choice = Wish;

    fn on_start(&mut self, cx: &mut Context) -> Step<Wish> {
        let pack = cx.omniscient().inventory(PLAYER);
        let in_use = pack.iter().filter(|item| item.equipped).map(|item| item.id).collect();
        let gold = cx.stat(PLAYER, "gold").unwrap_or(0);
        Step::new("A genie offers you one wish.")
            .ask(Wish::Sharpen, "Make something that I use better.", Question::Item(in_use))
            .details("It will add 2 to your attack.")
            .ask(Wish::Leap, "Take me over there.", Question::Cell(6))
            .ask(Wish::Gust, "Blow me along.", Question::Direction)
            .ask(Wish::Vigour, "Make me stronger.", Question::Number(1, gold.min(5)))
            .price("1 gold for each hit point")
            .ask(Wish::Name, "Let my name be known.", Question::Text(20))
            .option(Wish::Nothing, "Nothing, thank you.")
    }

    fn on_choice(&mut self, _: &mut Context, _: Wish) -> Step<Wish> {
        Step::end("The genie shrugs.")
    }

    fn on_answer(&mut self, cx: &mut Context, _: Wish, answer: Input) -> Step<Wish> {
        match answer {
            Input::Item(item) => {
                let name = format!("+2 {}", cx.name_of(item));
                cx.set_overrides(item, cx.overrides(item).name(name).modifier("attack", 2));
            }
            Input::Cell(pos) => cx.teleport(PLAYER, pos),
            Input::Direction(dir) => cx.push(PLAYER, dir, 3),
            Input::Number(points) => {
                cx.change_stat(PLAYER, "gold", -points);
                cx.change_stat(PLAYER, "max_hp", points);
            }
            Input::Text(name) => {
                cx.say(Message::new("The halls ring with \"{name}\".").with("name", name))
            }
            _ => {}
        }
        Step::end("It is done.")
    }
}

shiver_sdk::export!(Genie);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn vigour_is_paid_for() {
        let shown = Map::new("@").answer(&mut Genie, Wish::Vigour, Input::Number(3));
        assert!(matches!(shown.effects[0], Effect::ChangeStat { by: -3, .. }));
    }
}
