//! Whetstones, which ask: what will you commit to?

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

/// How many whetstones have been spent on the item whose behaviour is running.
pub fn honing_of_own_item(cx: &Context) -> i32 {
    cx.own_item().map_or(0, |item| cx.load(item, "honing"))
}

/// Using a whetstone opens the menu that spends it.
#[derive(Default, Serialize, Deserialize)]
pub struct Whetstone;

impl Behaviour for Whetstone {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, _: &Usage) -> Verdict {
        cx.start_encounter("hone");
        Verdict::Allow
    }
}

/// Asks which item to hone.
#[derive(Default, Serialize, Deserialize)]
pub struct Hone;

#[derive(Serialize, Deserialize)]
pub enum Honing {
    Hone,
    Keep,
}

impl Encounter for Hone {
    type Choice = Honing;

    fn on_start(&mut self, cx: &mut Context) -> Step<Honing> {
        let mut honable = Vec::new();
        for item in cx.omniscient().inventory(PLAYER) {
            if item.has_tag("honable") {
                honable.push(item.id);
            }
        }
        Step::new(
            "It is good for one thing, once. A weapon does 1 more, a coat stops 1 more, a missile on a \
             line does 2 more, and a charm does 2 more or lasts a turn longer. What a weapon or a coat \
             does by chance, it does more often.",
        )
        .ask(Honing::Hone, "Choose what to hone.", Question::Item(honable))
        .option(Honing::Keep, "Keep it for something better.")
    }

    fn on_choice(&mut self, _: &mut Context, _: Honing) -> Step<Honing> {
        Step::end("")
    }

    fn on_answer(&mut self, cx: &mut Context, _: Honing, answer: Input) -> Step<Honing> {
        let pack = cx.omniscient().inventory(PLAYER);
        if let Input::Item(chosen) = answer
            && let Some(item) = pack.iter().find(|item| item.id == chosen)
            && let Some(stone) = pack.iter().find(|item| item.kind.is("whetstone"))
        {
            cx.destroy(stone.id);
            hone(cx, item);
            return Step::end("The stone wears away to nothing.");
        }
        Step::end("You have no whetstone.")
    }
}

fn hone(cx: &Context, item: &Item) {
    let honing = cx.load::<i32>(item.id, "honing") + 1;
    cx.store(item.id, "honing", &honing);
    let name = cx.name_of(Subject::item_kind(&item.kind));
    let mut overrides = cx.overrides(item).name(format!("{name} +{honing}"));
    for (tag, stat) in [("wielded", "attack"), ("worn", "armour")] {
        if item.has_tag(tag) {
            let amount = overrides.modifier_of(stat) + 1;
            overrides = overrides.modifier(stat, amount);
        }
    }
    cx.set_overrides(item, overrides);
}
