//! The question that opens a run, once the player has finished one: which kit, which tide, and from
//! where?

use super::heights::Height;
use super::logbook::is_unlocked;
use super::scores::load_scores;
use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

struct Kit {
    build: &'static str,
    label: &'static str,
    /// The first is what the menu describes. A weapon is taken in hand.
    items: [&'static str; 2],
}

/// Each is had in place of the tonic and the purse that a lamplighter sets out with.
const KITS: [Kit; 4] = [
    Kit {
        build: "knife",
        label: "Knife: a marlinspike and squid ink.",
        items: ["marlinspike", "squid_ink"],
    },
    Kit {
        build: "throwing",
        label: "Throwing: a line harpoon and a net.",
        items: ["line_harpoon", "net"],
    },
    Kit {
        build: "burning",
        label: "Burning: a firebrand and a flask of oil.",
        items: ["firebrand", "oil_flask"],
    },
    Kit { build: "force", label: "Force: an oar and a fog horn.", items: ["oar", "fog_horn"] },
];

#[derive(Default, Serialize, Deserialize)]
pub struct SettingOut;

#[derive(Serialize, Deserialize)]
pub enum Plan {
    Kit(String),
    Tide,
    Landing,
    Lamplighter,
}

impl Encounter for SettingOut {
    type Choice = Plan;

    fn is_available(&self, cx: &Context) -> bool {
        !load_scores(cx).is_empty()
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Plan> {
        let height = Height::of_run(cx);
        let landing =
            if skips_island(cx) { "Start: in the cellars." } else { "Start: on the beach." };
        let mut step = Step::new("Choose a kit. A build's kit costs your tonic and your gold, and is unlocked by ending a run \
             with two of its perks.")
            .option(Plan::Landing, landing)
            .details("Choose this to change it. The island has a few things to find, and little danger.")
            .option_if(is_unlocked(cx, Height::Spring.name()), Plan::Tide, format!("Sea: {}.", height.name()), "win a run first")
            .details(height.hardship());
        for kit in &KITS {
            let is_offered = is_unlocked(cx, kit.build);
            step = step
                .option_if(is_offered, Plan::Kit(kit.build.into()), kit.label, "locked")
                .item(kit.items[0]);
        }
        step.option(Plan::Lamplighter, "Your own: a dagger, a tonic and a fire flask.")
    }

    fn on_choice(&mut self, cx: &mut Context, plan: Plan) -> Step<Plan> {
        match plan {
            Plan::Landing => {
                cx.store(Scope::Profile, "skips_island", &!skips_island(cx));
                return Step::again("");
            }
            Plan::Tide => {
                let next = Height::of_run(cx) as i32 + 1;
                let can_rise =
                    next <= Height::King as i32 && is_unlocked(cx, Height::numbered(next).name());
                cx.set_flag("tide_height", if can_rise { next } else { 0 });
                return Step::again("");
            }
            Plan::Kit(build) => pack_kit(cx, &build),
            Plan::Lamplighter => {}
        }
        if skips_island(cx) {
            cx.travel("cellar_1");
        }
        Step::end("")
    }
}

/// The profile keeps this, so that it need not be chosen again for each run.
fn skips_island(cx: &Context) -> bool {
    cx.load(Scope::Profile, "skips_island")
}

fn pack_kit(cx: &Context, build: &str) {
    let Some(kit) = KITS.iter().find(|kit| kit.build == build) else { return };
    cx.set_stat(PLAYER, "gold", 0);
    for item in cx.omniscient().inventory(PLAYER) {
        if item.kind.is("tonic") {
            cx.destroy(item.id);
        }
    }
    for kind in kit.items {
        let item = cx.give(PLAYER, kind);
        if cx.definition(Category::Item, kind).is_some_and(|item| item.has_tag("wielded")) {
            cx.equip(item);
        }
    }
}
