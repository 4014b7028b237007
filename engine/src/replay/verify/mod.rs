//! Judges each recorded decision by making its call again, on the recorded world at that instant.
//!
//! The recorded events are then applied whatever the verdict, so one change neither hides nor
//! invents another.

mod conduct;
mod examiner;

pub use conduct::{Conduct, Told};
pub use examiner::{Examiner, Retrial};

use super::sketch::sketch_around;
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;
use crate::world::{Call, World, WorldEvent};
use serde::Serialize;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Id};
use std::collections::BTreeMap;

/// How many changes come with a map.
const MAPS: usize = 50;

/// One recorded call.
pub struct Moment<'a> {
    pub turn: u32,
    pub world: &'a World,
    pub call: &'a Call,
    pub was: Conduct,
    advice: &'a [(Call, Conduct)],
}

impl Moment<'_> {
    pub fn retried_by(&self, examiner: &Examiner) -> Result<Retrial, String> {
        examiner.retry(self.turn, self.call, self.advice)
    }

    /// The kind of monster that it is about, or else its part.
    fn kind(&self) -> &Id {
        let thinker = self.call.thinker().and_then(|id| self.world.actor(id));
        thinker.map_or(&self.call.part, |actor| &actor.kind)
    }
}

/// Shows `visit` each call of `turn`, or of the whole recording, with an examiner for each library.
/// The recording is left at the end of that.
pub fn review(
    recording: &mut Recording,
    turn: Option<u32>,
    libraries: &[&Library],
    mut visit: impl FnMut(Moment, &[Examiner]),
) -> Result<(), Diagnostic> {
    match turn {
        Some(turn @ 1..) => recording.seek(Some(turn - 1))?,
        _ => recording.rewind(),
    }
    let mut examiners: Vec<Examiner> =
        libraries.iter().map(|it| Examiner::new(it, &recording.world)).collect();
    let (mut label, mut advice) = (0, Vec::new());
    let mut watch = |world: &World, step: &crate::journal::Step, n: usize| {
        if n == 0 {
            label = world.turn + u32::from(step.command.is_from_player());
            examiners.iter().for_each(Examiner::start_command);
        }
        if let Some((call, was)) = Conduct::recorded(&step.events[n..]) {
            let given = (!call.askers.is_empty() && advice.len() < 100)
                .then(|| (call.clone(), was.clone()));
            visit(Moment { turn: label, world, call, was, advice: &advice }, &examiners);
            advice.extend(given);
        } else if matches!(step.events[n], WorldEvent::Acted { .. }) {
            advice.clear();
        }
        examiners.iter_mut().for_each(|examiner| examiner.follow(&step.events[n]));
    };
    while recording.advance(&mut watch)? && turn != Some(recording.world.turn) {}
    Ok(())
}

#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub changed: Vec<Change>,
    /// For each kind of monster, and each part that is not a brain.
    pub judged: BTreeMap<Id, Tally>,
    /// For each mod.
    pub not_judged: BTreeMap<String, Excused>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub turn: u32,
    /// Whom the hook was called for, if anyone.
    pub actor: Option<ActorId>,
    pub was: String,
    pub now: String,
    pub kind: Id,
    pub part: Id,
    pub hook: Id,
    #[serde(skip)]
    pub map: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub decisions: u64,
    pub changed: u64,
}

#[derive(Debug, Serialize)]
pub struct Excused {
    pub decisions: u64,
    pub why: String,
}

/// How `library` would decide otherwise than the recording shows, or than `against` would.
pub fn verify(
    recording: &mut Recording,
    turn: Option<u32>,
    library: &Library,
    against: Option<&Library>,
) -> Result<Findings, Diagnostic> {
    let (mut findings, libraries) =
        (Findings::default(), Vec::from_iter([library].into_iter().chain(against)));
    review(recording, turn, &libraries, |moment, examiners| {
        // In play too, only a new module gets a benched part another chance.
        let is_benched = matches!(moment.was, Conduct::Benched(_));
        if is_benched && !examiners.iter().any(|examiner| examiner.is_rebuilt(moment.call)) {
            return;
        }
        let retrials: Result<Vec<Retrial>, String> =
            examiners.iter().map(|it| moment.retried_by(it)).collect();
        match retrials {
            Ok(retrials) => findings.weigh(
                &moment,
                retrials.get(1).map_or(&moment.was, |it| &it.conduct),
                &retrials[0],
            ),
            Err(why) => {
                let excused = findings.not_judged.entry(moment.call.part.owner().into());
                excused.or_insert(Excused { decisions: 0, why }).decisions += 1;
            }
        }
    })?;
    Ok(findings)
}

impl Findings {
    fn weigh(&mut self, moment: &Moment, was: &Conduct, now: &Retrial) {
        let (call, world) = (moment.call, moment.world);
        let tally = self.judged.entry(moment.kind().clone()).or_default();
        tally.decisions += 1;
        if !was.differs_from(&now.conduct, call) {
            return;
        }
        tally.changed += 1;
        let actor = call.owner.actor;
        let centre = actor.and_then(|id| world.position(id)).or(call.owner.cell);
        let centre = centre.filter(|_| self.changed.len() < MAPS);
        self.changed.push(Change {
            turn: moment.turn,
            actor,
            was: was.words(call),
            now: now.conduct.words(call),
            kind: moment.kind().clone(),
            part: now.part.clone(),
            hook: call.hook.clone(),
            map: centre.map(|centre| sketch_around(world, centre, (17, 7))).unwrap_or_default(),
        });
    }
}
