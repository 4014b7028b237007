//! Random changes to the installed mods, made with the real program, in the middle of a run.

use super::{manifest, monster};
use crate::lab::seeking::check_snapshot;
use crate::rig::{Folder, Run, Stage, seeded_config, sized};
use proptest::prelude::*;
use shiver::Outcome;
use shiver::unstable::disk::{Disk, Home, load_content};
use shiver::unstable::game::{Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::workbench::ModStore;
use shiver::unstable::world::{DormantThings, World};

/// The game, which stays installed, since no run goes on without its game.
const TOWER: &str = "game.tower = { extends = 'core:basic', levels = ['top', 'lower', 'bottom'] }
    level.top.map = '@>'\nlevel.lower.map = '<@>'\nlevel.bottom.map = '<@>'";

/// The mods that change, each with its releases in order. The run begins with the first release of
/// the first two.
const FAMILIES: [[Release; 4]; 3] = [
    [
        Release { id: "beasts", data: || beasts("wolf", &[], "charm", &[]) },
        Release { id: "beasts", data: || beasts("grey_wolf", &["wolf"], "amulet", &[]) },
        Release { id: "fauna", data: || beasts("warg", &["grey_wolf", "wolf"], "charm", &[]) },
        Release { id: "fauna", data: || beasts("bear", &[], "talisman", &["charm"]) },
    ],
    [
        Release { id: "annex", data: || annex("middle", &[], "'middle',") },
        Release { id: "annex", data: || annex("landing", &[], "'landing',") },
        Release { id: "annex", data: || annex("middle", &[], "") },
        Release { id: "wing", data: || annex("hall", &["middle"], "'hall',") },
    ],
    [
        Release { id: "xcellar", data: || cellar("cellar", &[], "<@>") },
        Release { id: "xcellar", data: || cellar("vault", &["cellar"], "<@>") },
        Release { id: "xcellar", data: || cellar("pit", &[], "<@") },
        Release { id: "xcrypt", data: || cellar("cellar", &[], "<@>") },
    ],
];

struct Release {
    id: &'static str,
    data: fn() -> String,
}

fn beasts(wolf: &str, wolf_was: &[&str], charm: &str, charm_was: &[&str]) -> String {
    format!(
        "{}item.{charm} = {{ glyph = '(', modifiers.attack = 5, was = {charm_was:?} }}
        patch.monster.'core:player'.items = ['{charm}']
        patch.level.'tower:top' = {{ map = '@>#w#!', legend = {{ w = '{wolf}', '!' = '{charm}' }} }}",
        monster(wolf, wolf_was)
    )
}

fn annex(level: &str, was: &[&str], listed: &str) -> String {
    format!(
        "level.{level} = {{ map = '<@>#s', legend.s = 'core:skeleton', was = {was:?} }}
        patch.game.'tower:tower'.levels = ['tower:top', {listed} 'tower:lower', 'tower:bottom']"
    )
}

fn cellar(level: &str, was: &[&str], map: &str) -> String {
    format!(
        "level.{level} = {{ map = '{map}', was = {was:?} }}
        patch.game.'tower:tower'.levels.append = ['{level}']"
    )
}

#[derive(Debug, Clone, Copy)]
enum Change {
    /// Installs a release. That is an upgrade, a rename, a step back or a reinstall, depending on
    /// what is there.
    Install(usize),
    /// Disables the mod, or enables it again.
    Switch,
    Remove,
}

#[derive(Debug, Clone)]
struct Step {
    family: usize,
    change: Change,
    /// What the player then presses.
    keys: &'static str,
}

fn any_step() -> impl Strategy<Value = Step> {
    let change = prop_oneof![
        3 => (0..4_usize).prop_map(Change::Install),
        1 => Just(Change::Switch),
        1 => Just(Change::Remove),
    ];
    let keys = prop::sample::select(vec!["", ">", ">>", ">>>>", "<<"]);
    (0..FAMILIES.len(), change, keys).prop_map(|(family, change, keys)| Step {
        family,
        change,
        keys,
    })
}

#[derive(Clone, Copy)]
struct Installed {
    release: usize,
    is_enabled: bool,
}

/// A player's home, and what is installed there of each family.
struct Player {
    folder: Folder,
    installed: [Option<Installed>; FAMILIES.len()],
}

impl Player {
    fn new() -> Self {
        let folder = Folder::new();
        folder.write("home/mods/tower/mod.toml", manifest("tower", 1, TOWER));
        Self { folder, installed: [None; FAMILIES.len()] }
    }

    #[track_caller]
    fn mod_command(&self, line: &str) {
        let output = self.folder.shiver(&format!("mod {line}"));
        assert_eq!(output.status, 0, "shiver mod {line}\n{}", output.stderr);
    }

    fn apply(&mut self, family: usize, change: Change) {
        let releases = &FAMILIES[family];
        match (change, self.installed[family]) {
            (Change::Install(release), old) => {
                let Release { id, data } = releases[release];
                let is_upgrade = |old: Installed| {
                    old.is_enabled && old.release < release && releases[old.release].id == id
                };
                if !old.is_some_and(is_upgrade) {
                    self.apply(family, Change::Remove);
                }
                let was = if id == releases[0].id { vec![] } else { vec![releases[0].id] };
                let data = format!("was = {was:?}\nneeds.tower = '*'\n{}", data());
                self.folder.write("download/mod.toml", manifest(id, release as u32 + 1, &data));
                self.mod_command("install download");
                self.installed[family] = Some(Installed { release, is_enabled: true });
            }
            (Change::Switch, Some(old)) => {
                let verb = if old.is_enabled { "disable" } else { "enable" };
                self.mod_command(&format!("{verb} {}", releases[old.release].id));
                self.installed[family] = Some(Installed { is_enabled: !old.is_enabled, ..old });
            }
            (Change::Remove, Some(old)) => {
                self.mod_command(&format!("remove {}", releases[old.release].id));
                self.installed[family] = None;
            }
            (Change::Switch | Change::Remove, None) => {}
        }
    }

    fn install_first_mods(&mut self) {
        self.apply(2, Change::Remove);
        for family in [0, 1] {
            if !self.installed[family].is_some_and(|old| old.release == 0 && old.is_enabled) {
                self.apply(family, Change::Install(0));
            }
        }
    }

    /// Opens the save with the mods that are installed and enabled.
    #[track_caller]
    fn open(&self) -> Run {
        let store = ModStore::of(&Home::at(self.folder.path("home")));
        let content = load_content(&store.enabled_paths_except("").unwrap()).unwrap();
        let library = Library::new(content, Stage::default().library().unwrap().mods).unwrap();
        let save = self.folder.path("a");
        let request = Request { game: Some("tower"), save: Some(&save), ..Request::default() };
        Run(request.open(&library, &Disk).unwrap_or_else(|error| panic!("{error}")))
    }
}

/// A line for each level, actor and item that `world` had when the next free id was `next_id`.
fn things(world: &World, next_id: u32) -> Vec<String> {
    let mut things = Vec::new();
    for level in world.elsewhere.values().chain([&world.here]) {
        for actor in level.actors.values().chain(level.dormant.values()) {
            if actor.id.0 < next_id && !actor.is_player() {
                things.push(format!("{} {} {} on {}", actor.id, actor.kind, actor.hp, level.id));
            }
        }
        for item in level.items.values().filter(|item| item.id.0 < next_id) {
            things.push(format!("{} {} {:?}", item.id, item.kind, item.place));
        }
    }
    things.sort();
    things
}

fn is_on_last_level(run: &Run) -> bool {
    run.world().game.levels.last().is_some_and(|last| last.0 == run.world().here.id)
}

fn check(steps: &[Step]) {
    let mut player = Player::new();
    player.install_first_mods();
    let mut run = player.open();
    run.press("d>dd");
    let next_id = run.world().next_id;
    let first_things = things(run.world(), next_id);
    let first_attack = run.stat("attack");
    assert_eq!((&*run.world().here.id, first_things.len()), ("annex:middle", 4));
    drop(run);

    for Step { family, change, keys } in steps {
        player.apply(*family, *change);
        let mut run = player.open();
        for key in keys.chars() {
            if key == '<' || !is_on_last_level(&run) {
                run.press(&key.to_string());
            }
        }
        assert_eq!(run.world().outcome, Outcome::Playing);
        check_snapshot(run.world());
    }

    player.install_first_mods();
    let mut run = player.open();
    assert_eq!(things(run.world(), next_id), first_things);
    assert_eq!(run.stat("attack"), first_attack);
    for id in DormantThings::of(run.world()).ids() {
        assert!(!first_things.iter().any(|thing| thing.contains(&**id)), "{id} is dormant");
    }
    assert_eq!(run.press(&"<".repeat(10)).actors_of_kind("beasts:wolf").len(), 1);

    let summary = run.press(&">".repeat(10)).0.summary();
    assert_eq!((summary.outcome, &*summary.level), (Outcome::Won, "tower:bottom"));
    let replayed = Recording::open(&Disk, &player.folder.path("a"), None).unwrap();
    assert_eq!(replayed.world.digest(), summary.digest);
}

proptest! {
    #![proptest_config(seeded_config(sized(8, 40)))]

    #[test]
    fn sampled_changes_keep_the_save_win_nothing_and_can_be_undone(
        steps in prop::collection::vec(any_step(), sized(4..8, 6..14))
    ) {
        check(&steps);
    }
}
