//! A merchant, who asks: how hard will you push someone that you will meet again?

use super::gold::{TOO_POOR, player_gold};
use super::grudge::WRONGED;
use crate::builds::{draw_of_build, leading_build, unowned_gear};
use crate::fortune::{draw, fated_dice};
use crate::owner::number_of;
use shiver_sdk::prelude::*;

/// What she has on the first floor. Further down, only the tonic is always there.
const FIRST_STOCK: [&str; 4] = ["tonic", "oilskin", "boathook", "cutlass"];
const GEAR_IN_STOCK: usize = 2;
const SUNDRIES_IN_STOCK: usize = 3;
const FIRST_WHETSTONE_DEPTH: i32 = 4;
/// What she wants for having been hurt.
const AMENDS: i32 = 25;
const LAST_PITCH_DEPTH: i32 = 8;
/// For how many turns she is seen to be `browsed`.
const BROWSED_TURNS: u32 = 40;
/// At this regard or below she will not trade at all.
const INSULTED_REGARD: i32 = -3;
const MAX_REGARD: i32 = 1;

/// Every pedlar in a run is the same one, and remembers how she was treated.
#[derive(Default, Serialize, Deserialize)]
pub struct Pedlar {
    /// Each point takes a tenth off her prices, or adds one.
    regard: i32,
    /// What she brought to this floor.
    stock: Vec<String>,
    /// What she has sold or withdrawn on this floor.
    sold: Vec<String>,
    /// The floor on which she was last met.
    depth: i32,
    /// The ware in hand, her price for it, and how often she has been haggled down. Saves hold it
    /// as a list of three, so it is a tuple.
    deal: (String, i32, i32),
}

#[derive(Serialize, Deserialize)]
pub enum Trade {
    Ask(String),
    Buy,
    Haggle,
    Decline,
    Amends,
    Leave,
}

impl Encounter for Pedlar {
    type Choice = Trade;

    fn on_start(&mut self, cx: &mut Context) -> Step<Trade> {
        let depth = cx.level().depth;
        if depth != self.depth {
            self.depth = depth;
            self.sold.clear();
            self.stock.clear();
        }
        if self.stock.is_empty() {
            self.stock = choose_stock(cx, depth);
        }
        if let Some(me) = cx.own_actor() {
            cx.add_status(me, "browsed", BROWSED_TURNS);
        }
        if cx.flag(WRONGED) != 0 {
            return Step::new("She holds up a bandaged hand. \"You did this. There's no trade until it's paid for.\"")
                .option_if(player_gold(cx) >= AMENDS, Trade::Amends, "Make amends.", TOO_POOR)
                .price(format!("{AMENDS} gold"))
                .option(Trade::Leave, "Leave.");
        }
        if self.regard <= INSULTED_REGARD {
            return Step::end("She turns her tray to the wall. \"Not to you.\"");
        }
        let greeting = match self.regard {
            ..0 => "\"You again. Prices have gone up.\"",
            0 => "\"Dry goods, all of them, near enough.\"",
            1.. => "\"My best customer! I've kept the good things back.\"",
        };
        self.offer_wares(cx, greeting)
    }

    fn on_choice(&mut self, cx: &mut Context, trade: Trade) -> Step<Trade> {
        match trade {
            Trade::Ask(ware) => {
                let price =
                    self.asking_price(&cx.definition(Category::Item, &ware).unwrap_or_default());
                self.deal = (ware, price, 0);
                self.offer_deal(cx)
            }
            Trade::Buy => self.sell(cx),
            Trade::Haggle => self.haggle(cx),
            Trade::Decline => self.drop_deal(cx),
            Trade::Amends => {
                cx.change_stat(ActorId::PLAYER, "gold", -AMENDS);
                cx.set_flag(WRONGED, 0);
                self.regard = self.regard.min(0) - 1;
                Step::again("She counts it with the other hand.")
            }
            Trade::Leave if cx.level().depth >= LAST_PITCH_DEPTH => {
                Step::end("\"This is as far down as I go. Give him my regards.\"")
            }
            Trade::Leave => Step::end("\"I'll be further down, if you live.\""),
        }
    }
}

impl Pedlar {
    fn asking_price(&self, ware: &Definition) -> i32 {
        number_of(ware, "worth") * (10 - self.regard) / 10
    }

    fn offer_wares(&self, cx: &Context, text: &str) -> Step<Trade> {
        let mut step = Step::new(text);
        for kind in &self.stock {
            if !self.sold.contains(kind)
                && let Some(ware) = cx.definition(Category::Item, kind)
            {
                let label = format!("The {}, at {} gold.", ware.name, self.asking_price(&ware));
                step = step.option(Trade::Ask(kind.clone()), label).item(&ware.id);
            }
        }
        step.option(Trade::Leave, "Leave.")
    }

    fn offer_deal(&self, cx: &Context) -> Step<Trade> {
        let (ware, price, _) = &self.deal;
        let name = cx.name_of(Subject::item_kind(ware.as_str()));
        Step::new(format!("\"{price} gold for the {name}.\""))
            .option_if(player_gold(cx) >= *price, Trade::Buy, "Pay it.", TOO_POOR)
            .option(Trade::Haggle, format!("Offer {}. She may take offence.", haggled(*price)))
            .option(Trade::Decline, "Put it down.")
    }

    /// Paying her first price raises her regard.
    fn sell(&mut self, cx: &Context) -> Step<Trade> {
        let (ware, price, haggles) = self.deal.clone();
        cx.change_stat(ActorId::PLAYER, "gold", -price);
        cx.give(ActorId::PLAYER, ware.as_str());
        self.sold.push(ware);
        let goodwill = if haggles == 0 { 1 } else { 0 };
        self.regard = (self.regard + goodwill).min(MAX_REGARD);
        let reply = if haggles == 0 { "\"I won't forget it.\"" } else { "\"Robbery.\"" };
        self.offer_wares(cx, "\"Anything else?\"").after(reply)
    }

    /// Each haggle is less likely to work than the last, and offends her more if it fails.
    fn haggle(&mut self, cx: &Context) -> Step<Trade> {
        let (ware, price, haggles) = self.deal.clone();
        if cx.dice().chance(80 - 30 * haggles) {
            self.deal = (ware, haggled(price), haggles + 1);
            return self.offer_deal(cx).after("She sucks her teeth, and comes down.");
        }
        self.regard -= 1 + haggles;
        self.sold.push(ware);
        Step::end("She puts it back under the cloth. \"I'll remember that.\"")
    }

    /// Beating her down and then not buying is an insult of its own.
    fn drop_deal(&mut self, cx: &Context) -> Step<Trade> {
        let (_, _, haggles) = self.deal;
        if haggles > 0 {
            self.regard -= 1;
            return Step::end("\"After all that?\" She packs up her tray.");
        }
        self.offer_wares(cx, "\"Something else, then.\"")
    }
}

/// What `price` comes down to after one haggle.
fn haggled(price: i32) -> i32 {
    price * 3 / 4
}

/// A tonic, some gear, some sundries and, far enough down, a whetstone. The first piece of gear is of
/// the build that the player has begun.
fn choose_stock(cx: &Context, depth: i32) -> Vec<String> {
    if depth <= 1 {
        return FIRST_STOCK.map(String::from).to_vec();
    }
    let dice = fated_dice(cx, "stock", &[depth]);
    let mut stock = vec![Id::from("tonic")];
    let mut sundries = cx.definitions(Category::Item, Some("sundry"));
    for _ in 0..SUNDRIES_IN_STOCK {
        stock.extend(draw(&dice, &mut sundries));
    }
    let mut gear = unowned_gear(cx);
    let mut next = leading_build(cx).and_then(|build| draw_of_build(cx, &dice, &mut gear, build));
    for _ in 0..GEAR_IN_STOCK {
        stock.extend(next.take().or_else(|| draw(&dice, &mut gear)));
    }
    if depth >= FIRST_WHETSTONE_DEPTH {
        stock.push("whetstone".into());
    }
    // An option's id is made from the name, and this mod's own are bare in those.
    stock.iter().map(|kind| kind.strip_prefix("lamp:").unwrap_or(kind).into()).collect()
}
