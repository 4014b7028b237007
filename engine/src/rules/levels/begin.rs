//! Starting a run.

use crate::content::BuiltinStat;
use crate::rules::play::{Play, by};
use crate::rules::{Mods, Played};
use crate::world::{EncounterTrigger, Impossible, Level, World, WorldEvent};
use shiver_sdk::abi::Layout;
use shiver_sdk::{ActorId, Id, Spawn, Text};

/// How a scenario opens, in place of the game's first level.
#[derive(Debug, Clone, Default)]
pub struct Opening {
    pub layout: Layout,
    pub stats: Vec<(Id, i32)>,
    pub items: Vec<Id>,
    pub equipped: Vec<Id>,
    pub statuses: Vec<Id>,
    pub depth: i32,
    pub flags: Vec<(Id, i32)>,
    /// The encounters that count as met, once for each time.
    pub met: Vec<Id>,
    pub encounter: Option<EncounterTrigger>,
}

/// Puts the player on the first level of an empty world. A refusal says why there is none.
pub fn begin(
    world: &mut World,
    mods: &dyn Mods,
    opening: Option<&Opening>,
) -> Result<Result<Played, Text>, Impossible> {
    let mut play = Play::new(world, mods, 0);
    let game = play.world.game.clone();
    let (level, layout) = match (opening, game.levels.first()) {
        (Some(opening), _) => (Level::SCENARIO.into(), opening.layout.clone()),
        (None, None) => return Ok(Err("it has no levels; it is only rules for scenarios".into())),
        (None, Some(first)) => match play.generate(first) {
            Ok(layout) => (first.0.clone(), layout),
            Err(why) => return Ok(Err(why)),
        },
    };
    play.make_level(&level, &layout, opening.map(|opening| opening.depth));
    play.emit(WorldEvent::Arrived { level: level.clone(), party: Vec::new() });
    if opening.is_none() {
        play.narrate(&game.intro);
    }
    let mut player = Spawn::new(&game.player.0, play.world.here.start);
    player.brain = game.brain.as_deref().cloned();
    play.furnish(layout, Some(player));
    opening.into_iter().for_each(|opening| play.dress_player(opening));
    play.greet(level, true);
    play.wind_up();
    play.look_around();
    play.open_next();
    play.finish(None).map(Ok)
}

impl Play<'_> {
    fn dress_player(&mut self, opening: &Opening) {
        const PLAYER: ActorId = ActorId::PLAYER;
        self.outfit(PLAYER, &opening.equipped, true);
        self.outfit(PLAYER, &opening.items, false);
        opening.statuses.iter().for_each(|status| self.add_status(PLAYER, status.clone(), None));
        let given = |stat: BuiltinStat| {
            opening.stats.iter().find(|(id, _)| &**id == stat.name()).map(|&(_, value)| value)
        };
        if let (Some(hp), None) = (given(BuiltinStat::Hp), given(BuiltinStat::MaxHp)) {
            self.set_stat(PLAYER, BuiltinStat::MaxHp.name().into(), &by(PLAYER), |most| {
                most.max(hp)
            });
        }
        for (stat, value) in &opening.stats {
            self.emit(WorldEvent::StatSet { actor: PLAYER, stat: stat.clone(), value: *value });
        }
        self.trim_hp(PLAYER);
        for (flag, value) in opening.flags.iter().cloned() {
            self.emit(WorldEvent::FlagSet { flag, value });
        }
        for encounter in opening.met.iter().cloned() {
            self.emit(WorldEvent::EncounterEnded { encounter, counts: true });
        }
        opening.encounter.iter().for_each(|invitation| self.invite(invitation.clone()));
    }
}
