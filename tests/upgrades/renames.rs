//! A rename reaches everything in a world that holds an id.

use super::warnings_of;
use crate::lab::seeking::check_snapshot;
use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::content::{Scalar, Settings};
use shiver::unstable::disk::{Disk, Home, Saves};
use shiver::unstable::journal::Recording;
use shiver_sdk::prelude::*;

/// One definition of each kind that a world can name. A `~` stands for the prefix of every name.
const DEFINITIONS: [(&str, &str, &str); 14] = [
    ("game", "tower", "extends = 'core:basic'\nlevels = ['~one', '~two']"),
    ("level", "one", "map = '@>#w..,'\nlegend = { w = '~wolf', ',' = '~shrine' }"),
    ("level", "two", "map = '<,#w..'\nlegend = { w = '~wolf', ',' = '~shrine' }"),
    ("monster", "wolf", "glyph = 'w'\nhp = 9\nbrain = 'meddler'\nabilities = ['~howl']"),
    ("monster", "rat", "glyph = 'r'\nhp = 1\nbrain = 'core:hunter'"),
    ("item", "charm", "glyph = '('"),
    ("tile", "shrine", "glyph = ','\nencounter = '~prayer'"),
    ("field", "fog", ""),
    ("status", "marked", ""),
    ("stat", "rage", ""),
    ("ability", "howl", "cooldown = 50"),
    ("faction", "pack", ""),
    ("setting", "size", "default = 1"),
    (
        "encounter",
        "prayer",
        "text = 'Pray?'\noptions = [{ id = 'pray', text = 'Yes.', results = [{ effect = 'flag(prayed) = 1' }] }]",
    ),
];

/// On its first turn it puts an id in every place that can hold one.
#[derive(Default, Serialize, Deserialize)]
struct Meddler {
    turns: u32,
}

impl Monster for Meddler {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.turns += 1;
        if self.turns > 1 {
            return Action::Wait;
        }
        let me = turn.me().clone();
        let name = |name: &str| me.kind.name().replace("wolf", name);
        turn.set_stat(ActorId::PLAYER, &name("rage"), 7);
        turn.add_status(ActorId::PLAYER, &name("marked"), 99);
        turn.give(ActorId::PLAYER, name("charm"));
        turn.set_faction(me.id, name("pack"));
        turn.set_brain(me.id, "meddler");
        turn.set_field(&name("fog"), [me.pos], 3);
        turn.timer(50, "bell");
        turn.store(Scope::Level, "visits", &1_u32);
        let rat = turn.spawn(Spawn::new(name("rat"), me.pos.offset(1, 0)));
        turn.damage(rat, 99);
        Action::Ability(name("howl").into(), None)
    }
}

shiver_sdk::export!(Meddler);

/// A version of the mod.
#[derive(Clone, Copy)]
struct Release {
    id: &'static str,
    prefix: &'static str,
}

const FIRST: Release = Release { id: "wolfpack", prefix: "old_" };

impl Release {
    fn stage(self, folder: &Folder, save: &str) -> Stage {
        let mut data = String::new();
        if self.id != FIRST.id {
            data += &format!("was = [{:?}]\n", FIRST.id);
        }
        for (table, name, keys) in DEFINITIONS {
            data += &format!("[{table}.~{name}]\n{keys}\n");
            if self.prefix != FIRST.prefix {
                data += &format!("was = ['{}{name}']\n", FIRST.prefix);
            }
        }
        let data = data.replace('~', self.prefix);
        Stage::default().with_code(self.id, shiver_parts(), &data).saving_to(&folder.path(save))
    }

    /// Plays to the second level, where one encounter has been met and is open again.
    fn play(self, folder: &Folder, save: &str) -> Run {
        let stage = self.stage(folder, save);
        let mut run = stage.game(Some(&format!("{}tower", self.prefix)), Some(1)).unwrap();
        let setting = format!("{}:{}size", self.id, self.prefix);
        let settings = Settings::from([(setting.into(), Scalar::Number(4))]);
        run.0.swap_mods(&stage.library().unwrap(), &settings).unwrap();
        run.press("d>d").choose("pray").press("ad");
        run
    }
}

#[test]
fn a_renamed_run_is_the_run_that_the_new_names_would_have_given_and_can_go_back() {
    let releases = [
        Release { prefix: "new_", ..FIRST },
        Release { id: "wolves", ..FIRST },
        Release { id: "wolves", prefix: "new_" },
    ];
    for release in releases {
        let folder = Folder::new();
        let first = FIRST.play(&folder, "a").world().clone();
        let expected = release.play(&folder, "b").world().clone();
        assert_eq!(first.faults, []);
        assert!(first.here.items.values().any(|item| item.corpse_of.is_some()));
        assert!(first.encounters.open.is_some() && !first.timers.is_empty());
        assert_ne!(first.digest(), expected.digest());

        let run = release.stage(&folder, "a").resume();
        let world = run.world();
        assert_eq!(world.digest(), expected.digest());
        assert_eq!(world.defs.chosen, expected.defs.chosen);
        assert_eq!(world.level_order, expected.level_order);
        assert_eq!(world.encounters.open, expected.encounters.open);
        assert!(!warnings_of(&run).contains("dormant"), "{}", warnings_of(&run));
        check_snapshot(world);
        drop(run);

        let saved = folder.read("a");
        assert_eq!(warnings_of(&release.stage(&folder, "a").resume()), "");
        assert!(folder.read("a") == saved, "a rename is recorded once");
        assert_eq!(folder.json("replay a")["digest"], expected.digest(), "with no mod");
        let before = Recording::open(&Disk, &folder.path("a"), Some(1)).unwrap();
        assert_eq!(before.world.game_id, first.game_id);

        let run = FIRST.stage(&folder, "a").resume();
        assert_eq!(run.world().digest(), first.digest());
        assert_eq!(run.world().defs.chosen, first.defs.chosen);
    }
}

#[test]
fn the_run_plays_on_under_its_new_names_on_every_level() {
    let folder = Folder::new();
    let release = Release { id: "wolves", prefix: "new_" };
    let mut expected = release.play(&folder, "b");
    let mut run = FIRST.play(&folder, "a");
    run.0.swap_mods(&release.stage(&folder, "a").library().unwrap(), &Settings::new()).unwrap();
    for run in [&mut run, &mut expected] {
        run.choose("pray").press("a<..");
    }
    assert_eq!(run.0.summary(), expected.0.summary());
    assert_eq!(run.0.summary().level, "wolves:new_one");
}

#[test]
fn a_renamed_game_answers_to_both_ids_and_finds_its_saves() {
    let folder = Folder::new();
    let save = "home/saves/wolfpack.old_tower/0003.journal";
    FIRST.play(&folder, save);
    let stage = Release { id: "wolves", prefix: "new_" }.stage(&folder, save);
    for name in ["wolves:new_tower", "new_tower", "wolfpack:old_tower", "old_tower"] {
        assert_eq!(stage.game(Some(name), None).unwrap().world().turn, 5, "{name}");
        assert_eq!(&*stage.library().unwrap().game(Some(name)).unwrap(), "wolves:new_tower");
    }
    let refusal = stage.game(Some("lamp"), None).err().unwrap().to_string();
    assert_has(&refusal, &["holds a run of `wolves:new_tower`, not `lamp`"]);

    let defs = stage.library().unwrap().content.defs;
    let home = Home::at(folder.path("home"));
    let saves = Saves::of_game(&home, &"wolves:new_tower".into(), &defs);
    assert_eq!(saves.unfinished().unwrap(), Some(folder.path(save)));
    assert_eq!(saves.next(), folder.path("home/saves/wolves.new_tower/0004.journal"));
    assert!(Saves::of_game(&home, &"lamp:lamp".into(), &defs).all().is_empty());
}

#[test]
fn the_door_of_a_mod_that_has_gone_opens_to_a_tile_that_was_renamed() {
    let folder = Folder::new();
    let save = folder.path("a");
    let gates = "needs.moss = '*'\ntile.gate = { glyph = '+', opens_to = 'moss:bed' }";
    let stage =
        Stage::default().with_data("moss", "tile.bed.glyph = ','").with_data("gates", gates);
    stage.saving_to(&save).open("map = '@g'\nlegend.g = 'gate'");

    let stage = Stage::default().with_data("moss", "tile.lawn = { glyph = ',', was = ['bed'] }");
    let mut run = stage.saving_to(&save).resume();
    let terrain = run.press("d").world().here.terrain(Pos::new(1, 0)).unwrap();
    assert_eq!(&*terrain.cell.tile, "moss:lawn");
}
