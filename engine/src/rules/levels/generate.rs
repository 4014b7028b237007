//! A level's layout: its map or generator, then its decorators, vaults and spawn tables.

use super::populate::{Effort, add_spawns, add_vault};
use super::survey::Survey;
use crate::content::LevelDef;
use crate::rules::CallFailure;
use crate::rules::dice::DiceKey;
use crate::rules::hooks::{Chain, Intercept, Site};
use crate::rules::play::Play;
use crate::world::Cause;
use shiver_sdk::abi::{Brief, Choice, Layout, Occasion};
use shiver_sdk::{Cell, Grid, Id, Rect, Text};

/// How often a generator is called before its level is given up, and how many of those calls may fault.
const TRIES: u32 = 20;
const FAULTS: u32 = 3;

impl Play<'_> {
    /// The layout that the seed gives `level`, or why there is none.
    pub(super) fn generate(&mut self, level: &Id) -> Result<Layout, Text> {
        let explain =
            |why: String| Text::clipped(&format!("`{level}` cannot be made, since {why}"));
        let def = self
            .world
            .defs
            .levels
            .get(level)
            .cloned()
            .ok_or_else(|| explain("its mod is missing".into()))?;
        let key = DiceKey::of_level(self.world, level);
        let mut brief = Brief::default();
        let place = self.world.game.levels.iter().position(|it| it.0 == *level);
        (brief.level.id, brief.level.depth) = (level.clone(), def.depth.0);
        brief.has_way_up = place.is_some_and(|place| place > 0);
        brief.has_way_down = place.is_some_and(|place| place + 1 < self.world.game.levels.len());

        let mut survey = self.groundwork(&def, &mut brief).map_err(explain)?;
        // A decorator is an extra, perhaps another mod's, so the level does without one that fails.
        for decorator in &def.decorators {
            brief.layout = survey.layout.clone();
            survey = self.draw(decorator, &brief).unwrap_or(survey);
        }
        let effort = Effort::new();
        for (entry, n) in def.vaults.iter().zip(0_u32..) {
            let dice = key.and_text("vault").and_text(&entry.vault).and(n).dice();
            if let Some(vault) =
                self.world.defs.vaults.get(&entry.vault).filter(|_| dice.chance(entry.chance.0))
            {
                survey = add_vault(&survey, vault, self.world, &dice, &effort).unwrap_or(survey);
            }
        }
        for (entry, n) in def.spawns.iter().zip(0_u32..) {
            let dice = key.and_text("spawns").and(n).dice();
            add_spawns(&mut survey, entry, def.depth.0, &self.world.defs, &dice, &effort);
        }
        Ok(survey.layout)
    }

    fn groundwork(&mut self, def: &LevelDef, brief: &mut Brief) -> Result<Survey, String> {
        let game = &self.world.game;
        brief.layout = match (&def.map, def.width, def.height, &def.fill) {
            (Some(map), ..) => map
                .layout([&def.legend, &game.legend], &game.ground)
                .map_err(|flaw| flaw.brief())?,
            (None, Some(width), Some(height), Some(fill)) => Layout {
                palette: vec![Cell::of(&fill.0)],
                cells: Grid::filled(Rect::new(0, 0, width.0, height.0), 0),
                ..Layout::default()
            },
            _ => return Err("it has neither a map nor a size".into()),
        };
        brief.level.bounds = brief.layout.cells.bounds();
        if !self.world.has_room_for_level(brief.level.bounds) {
            return Err("the run's levels would be over the limit of 33,554,432 cells".into());
        }
        match &def.generator {
            Some(generator) => self.draw(generator, brief),
            None => Survey::of(brief.layout.clone(), self.world),
        }
    }

    /// Has `part` draw on the brief's layout until the result can be finished.
    fn draw(&mut self, part: &Id, brief: &Brief) -> Result<Survey, String> {
        let (site, mut faults, mut flaw) = (Site::global(part.clone()), 0, String::new());
        if !self.world.defs.has_mod(part.owner()) {
            return Err(format!("the mod of `{part}` is missing"));
        }
        for attempt in 0..TRIES {
            let occasion = Occasion::Generate(brief.clone().into());
            // What a static kept from play, or from the last attempt, must not reach a level.
            self.mods.discard(part.owner());
            let accepted =
                self.hooks().call(&site, occasion, Vec::new(), attempt, Chain::default());
            self.record_faults();
            let choice = accepted.as_ref().and_then(|accepted| accepted.reply.choice.clone());
            let (Some(accepted), Some(Choice::Level(layout))) = (accepted, choice) else {
                faults += 1;
                match self.world.faults.last() {
                    Some(fault) if faults == FAULTS => {
                        return Err(format!(
                            "`{part}` {}: {}",
                            fault.cause.words().1,
                            fault.detail
                        ));
                    }
                    _ => continue,
                }
            };
            match Survey::of(*layout, self.world)
                .and_then(|survey| survey.connected(brief.has_way_down))
            {
                Ok(survey) => {
                    self.commit(accepted);
                    return Ok(survey);
                }
                Err(why) => flaw = why,
            }
        }
        let detail = format!("`{part}` failed {TRIES} times; the last time, {flaw}");
        self.ledger.fault(
            &site,
            "on_generate_level",
            CallFailure::new(Cause::Reply, detail.clone()),
            None,
        );
        self.record_faults();
        Err(detail)
    }
}
