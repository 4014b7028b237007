//! The words for each effect.

use super::wording::{Wording, cells, direction, quoted};
use crate::words::{counted, listed};
use crate::world::{LogLine, Tone, Word};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::wire::Visitor;
use shiver_sdk::{ActorId, Argument, DamageSource, Effect, Place, Pos};

#[diagnostic::on_unimplemented(
    message = "the effect `{Self}` has no words",
    note = "write `impl EffectWords` for it in engine/src/replay/verify/in_words/effects.rs"
)]
trait EffectWords {
    /// Words that can follow "to", such as "heal the rat #3 by 2".
    fn words(&self, wording: &Wording) -> String;
}

struct WordsVisitor<'a>(&'a Wording<'a>);

impl<Fields: EffectWords> Visitor<Fields, String> for WordsVisitor<'_> {
    fn visit(self, fields: &mut Fields) -> String {
        fields.words(self.0)
    }
}

impl Wording<'_> {
    /// Words that can follow "to". This does not compile until every effect in the SDK has some.
    pub fn effect(&self, effect: &Effect) -> String {
        let words = effect.clone().visit(WordsVisitor(self));
        words.unwrap_or_else(|| "have an unknown effect".into())
    }

    /// What stands for an actor in a message.
    fn actor_word(&self, actor: ActorId) -> Word {
        if self.is_you(actor) {
            return Word::You;
        }
        self.actor_noun(actor).map_or(Word::Unseen, Word::from)
    }
}

/// Such as " (asleep and with 3 hp)". It is empty if there are no details.
fn in_brackets(details: &[String]) -> String {
    if details.is_empty() { String::new() } else { format!(" ({})", listed(details)) }
}

/// Adds one of two words to `details`, if `flag` is set either way.
fn add_flag(details: &mut Vec<String>, flag: Option<bool>, if_true: &str, if_false: &str) {
    if let Some(flag) = flag {
        details.push(if flag { if_true } else { if_false }.into());
    }
}

/// Words that follow an amount of damage. A source that follows from the hook needs none.
fn source_words(source: DamageSource) -> &'static str {
    match source {
        DamageSource::Throw => " by a throw",
        DamageSource::Field => " by a field",
        DamageSource::Fall => " by a fall",
        _ => "",
    }
}

impl EffectWords for effect_fields::Damage {
    fn words(&self, wording: &Wording) -> String {
        let mut words = format!("deal {}", self.amount);
        if let Some(kind) = &self.kind {
            words += &format!(" {}", wording.world.defs.damages.name(kind));
        }
        words += &format!(" damage to {}", wording.target(self.target));
        words += source_words(self.source);
        if let Some(dealer) = self.by
            && self.by != wording.owner
        {
            words += &format!(" on {} behalf", wording.possessive(dealer));
        }
        words
    }
}

impl EffectWords for effect_fields::Heal {
    fn words(&self, wording: &Wording) -> String {
        format!("heal {} by {}", wording.target(self.target), self.amount)
    }
}

impl EffectWords for effect_fields::ChangeStat {
    fn words(&self, wording: &Wording) -> String {
        let verb = if self.by < 0 { "lower" } else { "raise" };
        let whose = wording.possessive(self.target);
        let stat = wording.world.defs.stats.name(&self.stat);
        format!("{verb} {whose} {stat} by {}", self.by.unsigned_abs())
    }
}

impl EffectWords for effect_fields::SetStat {
    fn words(&self, wording: &Wording) -> String {
        let stat = wording.world.defs.stats.name(&self.stat);
        format!("set {} {stat} to {}", wording.possessive(self.target), self.value)
    }
}

impl EffectWords for effect_fields::AddStatus {
    fn words(&self, wording: &Wording) -> String {
        let status = quoted(&wording.world.defs.statuses.name(&self.status));
        let duration = self.turns.map_or("good".into(), |turns| counted(turns, "turn"));
        format!("give {} the status {status} for {duration}", wording.target(self.target))
    }
}

impl EffectWords for effect_fields::RemoveStatus {
    fn words(&self, wording: &Wording) -> String {
        let status = quoted(&wording.world.defs.statuses.name(&self.status));
        format!("end {} status {status}", wording.possessive(self.target))
    }
}

impl EffectWords for effect_fields::Push {
    fn words(&self, wording: &Wording) -> String {
        let distance = counted(self.distance, "cell");
        format!("push {} {} by {distance}", wording.target(self.target), direction(self.dir))
    }
}

impl EffectWords for effect_fields::Teleport {
    fn words(&self, wording: &Wording) -> String {
        format!("teleport {} to {}", wording.target(self.target), self.to)
    }
}

impl EffectWords for effect_fields::Spawn {
    fn words(&self, wording: &Wording) -> String {
        let spawn = &self.spawn;
        let mut details = Vec::new();
        add_flag(&mut details, spawn.asleep, "asleep", "awake");
        add_flag(&mut details, spawn.hidden, "hidden", "not hidden");
        if let Some(hp) = spawn.hp {
            details.push(format!("with {hp} hp"));
        }
        if let Some(faction) = &spawn.faction {
            let faction = quoted(&wording.world.defs.factions.name(faction));
            details.push(format!("in the faction {faction}"));
        }
        if let Some(brain) = &spawn.brain {
            details.push(format!("with the brain `{brain}`"));
        }
        if !spawn.items.is_empty() {
            let items: Vec<_> = spawn.items.iter().map(|kind| wording.item_kind(kind)).collect();
            details.push(format!("carrying {}", listed(&items)));
        }
        let monster = wording.monster_kind(&spawn.kind);
        format!("spawn {monster} at {}{}", spawn.pos, in_brackets(&details))
    }
}

impl EffectWords for effect_fields::Remove {
    fn words(&self, wording: &Wording) -> String {
        format!("remove {} from the game", wording.target(self.target))
    }
}

impl EffectWords for effect_fields::Transform {
    fn words(&self, wording: &Wording) -> String {
        format!("turn {} into {}", wording.target(self.target), wording.monster_kind(&self.kind))
    }
}

impl EffectWords for effect_fields::SetFaction {
    fn words(&self, wording: &Wording) -> String {
        let faction = quoted(&wording.world.defs.factions.name(&self.faction));
        format!("move {} to the faction {faction}", wording.target(self.target))
    }
}

impl EffectWords for effect_fields::SetBrain {
    fn words(&self, wording: &Wording) -> String {
        format!("give {} the brain `{}`", wording.target(self.target), self.brain)
    }
}

impl EffectWords for effect_fields::SetAsleep {
    fn words(&self, wording: &Wording) -> String {
        let target = wording.target(self.target);
        if self.asleep { format!("put {target} to sleep") } else { format!("wake {target}") }
    }
}

impl EffectWords for effect_fields::SetHidden {
    fn words(&self, wording: &Wording) -> String {
        let verb = if self.hidden { "hide" } else { "expose" };
        format!("{verb} {}", wording.target(self.target))
    }
}

impl EffectWords for effect_fields::Give {
    fn words(&self, wording: &Wording) -> String {
        let item = wording.item_kind(&self.kind);
        match &self.to {
            Place::Carried(holder) => format!("give {item} to {}", wording.target(*holder)),
            place => format!("put {item} {}", wording.place(place)),
        }
    }
}

impl EffectWords for effect_fields::Take {
    fn words(&self, wording: &Wording) -> String {
        let item = wording.item(self.item);
        match &self.to {
            Some(place) => format!("put {item} {}", wording.place(place)),
            None => format!("destroy {item}"),
        }
    }
}

impl EffectWords for effect_fields::SetTile {
    fn words(&self, wording: &Wording) -> String {
        let cell = &self.cell;
        let mut details = Vec::new();
        details.extend(cell.name.as_ref().map(|name| format!("called {}", quoted(name))));
        details.extend(cell.glyph.map(|glyph| format!("drawn as “{glyph}”")));
        details.extend(cell.color.as_ref().map(|color| format!("coloured {color}")));
        add_flag(&mut details, cell.walkable, "walkable", "not walkable");
        add_flag(&mut details, cell.opaque, "opaque", "not opaque");
        add_flag(&mut details, cell.diggable, "diggable", "not diggable");
        details.extend(cell.cost.map(|cost| format!("costing {cost} to enter")));
        details.extend(cell.leads_to.as_ref().map(|level| format!("leading to `{level}`")));
        let tile = wording.world.defs.tiles.name(&cell.tile);
        format!("turn {} into {tile}{}", self.pos, in_brackets(&details))
    }
}

impl EffectWords for effect_fields::SetField {
    fn words(&self, wording: &Wording) -> String {
        let field = wording.world.defs.fields.noun(&self.field).the();
        let positions: Vec<Pos> = self.cells.iter().map(|&(pos, _)| pos).collect();
        let positions = cells(&positions);
        let intensities = self.cells.iter().map(|&(_, intensity)| intensity);
        let lowest = intensities.clone().min().unwrap_or(0);
        let highest = intensities.max().unwrap_or(0);
        if highest == 0 {
            format!("clear {field} from {positions}")
        } else if lowest == highest {
            format!("set {field} to {highest} on {positions}")
        } else {
            format!("set {field} to between {lowest} and {highest} on {positions}")
        }
    }
}

impl EffectWords for effect_fields::Reveal {
    fn words(&self, _wording: &Wording) -> String {
        format!("reveal the map within {} of {}", counted(self.radius, "cell"), self.centre)
    }
}

impl EffectWords for effect_fields::Aim {
    fn words(&self, wording: &Wording) -> String {
        let (whose, turns) = (wording.possessive(self.attacker), counted(self.turns, "turn"));
        format!("aim {whose} blow at {} for {turns}", cells(&self.cells))
    }
}

impl EffectWords for effect_fields::Threaten {
    fn words(&self, _wording: &Wording) -> String {
        format!("threaten {} for {}", cells(&self.cells), counted(self.turns, "turn"))
    }
}

impl EffectWords for effect_fields::Noise {
    fn words(&self, _wording: &Wording) -> String {
        let label = quoted(self.label.name());
        let range = counted(self.range, "cell");
        format!("make the noise {label} at {} that carries {range}", self.pos)
    }
}

impl EffectWords for effect_fields::Signal {
    fn words(&self, wording: &Wording) -> String {
        let signal = &self.signal;
        let mut words = format!("send the signal `{}`", signal.name);
        if signal.value != 0 {
            words += &format!(" with the value {}", signal.value);
        }
        let mut concerned = Vec::new();
        concerned.extend(signal.actor.map(|actor| wording.target(actor)));
        concerned.extend(signal.item.map(|item| wording.item(item)));
        concerned.extend(signal.pos.map(|pos| pos.to_string()));
        if !concerned.is_empty() {
            words += &format!(" about {}", listed(&concerned));
        }
        match self.after {
            Some(0) => words + " at the end of the turn",
            Some(turns) => format!("{words} after {}", counted(turns, "turn")),
            None => words,
        }
    }
}

impl EffectWords for effect_fields::Travel {
    fn words(&self, wording: &Wording) -> String {
        let level = quoted(&wording.world.defs.level_name(&self.level));
        format!("send {} to the level {level}", wording.target(ActorId::PLAYER))
    }
}

impl EffectWords for effect_fields::Say {
    fn words(&self, wording: &Wording) -> String {
        let mut words = Vec::new();
        for (name, argument) in &self.message.arguments {
            let word = match argument {
                Argument::Actor(actor) => wording.actor_word(*actor),
                Argument::Item(item) => wording.item_noun(*item).map_or(Word::Unseen, Word::from),
                Argument::Number(number) => Word::Number(*number),
                Argument::Text(text) => Word::Plain(text.clone()),
                _ => Word::Unseen,
            };
            words.push((name.clone(), word));
        }
        if let Some(me) = wording.owner {
            words.push(("me".into(), wording.actor_word(me)));
        }
        let template = self.message.template.clone();
        let line = LogLine { template, words, tone: Tone::Story, ..LogLine::default() };
        format!("say {}", quoted(&line.to_string()))
    }
}

impl EffectWords for effect_fields::Show {
    fn words(&self, _wording: &Wording) -> String {
        let flash = &self.flash;
        let verb = if flash.travels { "flying over" } else { "flashing on" };
        format!("show “{}” in {} {verb} {}", flash.glyph, flash.color, cells(&flash.cells))
    }
}

impl EffectWords for effect_fields::EndRun {
    fn words(&self, _wording: &Wording) -> String {
        let ending = if self.won { "victory" } else { "death" };
        format!("end the run in {ending} with the words {}", quoted(&self.text))
    }
}

impl EffectWords for effect_fields::Store {
    fn words(&self, _wording: &Wording) -> String {
        let verb = if self.value.0.is_empty() { "forget" } else { "remember" };
        format!("{verb} `{}`", self.name)
    }
}

impl EffectWords for effect_fields::SetFlag {
    fn words(&self, _wording: &Wording) -> String {
        format!("set the flag `{}` to {}", self.flag, self.value)
    }
}

impl EffectWords for effect_fields::StartEncounter {
    fn words(&self, wording: &Wording) -> String {
        let encounter = quoted(&wording.world.defs.encounters.name(&self.encounter));
        format!("start the encounter {encounter}")
    }
}

impl EffectWords for effect_fields::Attack {
    fn words(&self, wording: &Wording) -> String {
        let (attacker, target) = (wording.target(self.attacker), wording.target(self.target));
        if self.source == DamageSource::Blow {
            return format!("have {attacker} strike a blow at {target}");
        }
        format!("have {attacker} strike at {target} for {}", self.amount)
    }
}

impl EffectWords for effect_fields::Kill {
    fn words(&self, wording: &Wording) -> String {
        format!("kill {}{}", wording.target(self.target), source_words(self.source))
    }
}

impl EffectWords for effect_fields::Override {
    fn words(&self, wording: &Wording) -> String {
        let subject = wording.subject_of_overrides(&self.subject);
        format!("make {subject} {}", wording.overrides(&self.overrides))
    }
}

impl EffectWords for effect_fields::SetEquipped {
    fn words(&self, wording: &Wording) -> String {
        format!("{} {}", if self.on { "put on" } else { "take off" }, wording.item(self.item))
    }
}

impl EffectWords for effect_fields::SetCount {
    fn words(&self, wording: &Wording) -> String {
        format!("set the count of {} to {}", wording.item(self.item), self.count)
    }
}

impl EffectWords for effect_fields::Split {
    fn words(&self, wording: &Wording) -> String {
        format!("split {} off {}", self.count, wording.item(self.from))
    }
}

impl EffectWords for effect_fields::AddToProfile {
    fn words(&self, _wording: &Wording) -> String {
        format!("add to the list `{}` in its profile", self.name)
    }
}
