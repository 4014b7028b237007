//! A game in this process, with the bundled mods and any that a test writes out.

use super::native::{MixedMods, NativeMod};
use shiver::unstable::content::{self, Content, ModFiles};
use shiver::unstable::diagnostic::{Error, Source};
use shiver::unstable::disk::{Disk, bundled_mods};
use shiver::unstable::game::{Game, Library, Request};
use shiver::unstable::lab::{PlayLength, RunPlan, Scenario, drive};
use shiver::unstable::player::Bot;
use shiver::unstable::replay::map_text;
use shiver::unstable::sandbox::{Sandbox, new_sandbox};
use shiver::unstable::scene::TypedKeys;
use shiver::unstable::world::{Actor, World};
use shiver::{Action, Refusal};
use shiver_sdk::abi::{Host, Part, PartInfo, Reply, View, describe, dispatch};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

/// The bundled mods alone, which most tests play with.
static BUNDLED: LazyLock<Content> = LazyLock::new(|| content::load(bundled_mods()).unwrap());

thread_local! {
    static SANDBOX: Rc<Sandbox> =
        Rc::new(new_sandbox(&BUNDLED.modules, Some(&super::cache_folder())).unwrap());
}

/// The mods that a test plays with, and where it saves.
#[derive(Clone, Default)]
pub struct Stage {
    files: Vec<ModFiles>,
    native: Vec<NativeMod>,
    /// The bundled mods and `files`, once they are loaded. Clones of a stage share it.
    content: Rc<OnceCell<Content>>,
    save: Option<PathBuf>,
}

impl Stage {
    /// A stage with the mod `test`.
    pub fn of(parts: impl AsRef<[Part]>, data: &str) -> Self {
        Self::default().with_code("test", parts, data)
    }

    /// Adds a mod of data alone. Its `data` starts on line 3.
    pub fn with_data(mut self, id: &str, data: &str) -> Self {
        let text = format!("id = {id:?}\nversion = \"0.1.0\"\n{data}");
        self.files.push(ModFiles::from_text(&format!("{id}/mod.toml"), &text));
        self.content = Rc::default();
        self
    }

    pub fn with_code(self, id: &str, parts: impl AsRef<[Part]>, data: &str) -> Self {
        let parts = parts.as_ref().to_vec();
        self.with_hook(id, describe(&parts).parts, data, move |view, host| {
            dispatch(&parts, view, host)
        })
    }

    /// Adds a mod whose every part is `run`, below the SDK.
    pub fn with_hook(
        mut self,
        id: &str,
        parts: Vec<PartInfo>,
        data: &str,
        run: impl Fn(View, &dyn Host) -> Reply + 'static,
    ) -> Self {
        self.native.push(NativeMod { owner: id.into(), parts, run: Rc::new(run) });
        self.with_data(id, data)
    }

    pub fn saving_to(self, path: &Path) -> Self {
        Self { save: Some(path.into()), ..self }
    }

    pub fn library(&self) -> Result<Library, Error> {
        let mods = MixedMods { sandbox: SANDBOX.with(Rc::clone), native: self.native.clone() };
        Library::new(self.content()?.clone(), Rc::new(mods))
    }

    fn content(&self) -> Result<&Content, Error> {
        if self.files.is_empty() {
            return Ok(&BUNDLED);
        }
        if let Some(content) = self.content.get() {
            return Ok(content);
        }
        let content = content::load([bundled_mods(), self.files.clone()].concat())?;
        Ok(self.content.get_or_init(|| content))
    }

    /// A whole game, or the run in the save.
    pub fn game(&self, game: Option<&str>, seed: Option<u64>) -> Result<Run, Error> {
        let request = Request { game, seed, save: self.save.as_deref(), ..Request::default() };
        request.open(&self.library()?, &Disk).map(Run)
    }

    /// Goes on with the run in the save.
    #[track_caller]
    pub fn resume(&self) -> Run {
        or_panic(self.game(None, None))
    }

    /// A scenario at its start.
    #[track_caller]
    pub fn open(&self, scenario: &str) -> Run {
        self.open_with(&or_panic(self.library()), scenario)
    }

    #[track_caller]
    pub fn open_with(&self, library: &Library, scenario: &str) -> Run {
        let scenario = parse(scenario);
        let save = self.save.as_deref();
        let request = Request { save, scenario: Some(&scenario), ..Request::default() };
        Run(or_panic(request.open(library, &Disk)))
    }

    /// Plays a scenario, and checks its expectations, of which it must have some.
    /// Unless it mentions faults, it must have none.
    #[track_caller]
    pub fn check(&self, text: &str) -> Run {
        let scenario = parse(text);
        let library = or_panic(self.library());
        let Run(mut game) = self.open_with(&library, text);
        assert!(!or_panic(scenario.expectations(&game.world().defs)).is_empty());
        let mut plan = RunPlan { scenario: Some(&scenario), ..RunPlan::default() };
        if plan.length(&game).is_none() {
            plan.turns = Some(0);
        }
        let failed = or_panic(plan.play(&mut game, &library, |_| {}));
        let faults = &game.world().faults;
        assert!(failed.is_empty(), "{failed:#?}\n{}\n{faults:?}", map_text(game.world()));
        assert!(faults.is_empty() || text.contains("faults"), "{faults:#?}");
        Run(game)
    }
}

fn parse(text: &str) -> Scenario {
    let source = Arc::new(Source { name: "scenario".into(), text: text.into() });
    or_panic(Scenario::parse(&source, Path::new(".")))
}

/// Unwraps `result`, and shows an error as its user would see it.
#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// A game that a test is playing.
pub struct Run(pub Game);

impl Run {
    pub fn world(&self) -> &World {
        self.0.world()
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> Option<Refusal> {
        or_panic(self.0.play(action)).refusal
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str) -> &mut Self {
        let mut typist = TypedKeys::new(&self.0, keys);
        or_panic(drive(&mut self.0, &mut typist, PlayLength::UntilDone, |_, _| {}));
        self
    }

    #[track_caller]
    pub fn choose(&mut self, option: &str) -> &mut Self {
        assert_eq!(
            or_panic(self.0.choose(option)).refusal,
            None,
            "{option} of {:?}",
            self.options()
        );
        self
    }

    /// The ids of the options that can be chosen.
    pub fn options(&self) -> Vec<&str> {
        self.world()
            .encounters
            .open
            .iter()
            .flat_map(|encounter| encounter.available())
            .map(|option| &*option.id)
            .collect()
    }

    pub fn stat(&self, stat: &str) -> i32 {
        self.world().stat(self.world().player(), stat).unwrap()
    }

    #[track_caller]
    pub fn play_with_bot(&mut self, name: &str, turns: u32) -> &mut Self {
        let mut bot = Bot::named(name, self.0.mods()).unwrap();
        or_panic(drive(&mut self.0, &mut bot, PlayLength::Turns(turns), |_, _| {}));
        self
    }

    pub fn log(&self) -> Vec<String> {
        self.0.summary().messages
    }

    /// The monsters of one kind, by id.
    pub fn actors_of_kind(&self, kind: &str) -> Vec<&Actor> {
        self.world().here.actors.values().filter(|actor| *actor.kind == *kind).collect()
    }

    /// Each fault's cause and detail.
    pub fn faults(&self) -> Vec<String> {
        self.0
            .summary()
            .faults
            .iter()
            .map(|fault| format!("{}: {}", fault.cause, fault.detail))
            .collect()
    }
}
