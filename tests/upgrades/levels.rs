//! A run is won only where its game says so, and can be finished whatever becomes of its levels.

use super::warnings_of;
use crate::lab::seeking::check_snapshot;
use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::journal::Command;
use shiver::{Action, Outcome, Refusal, Way};
use shiver_sdk::Effect;

const TOWER: &str = "game.tower = { extends = 'core:basic', levels = ['top', 'bottom'] }
    level.top.map = '@>'
    level.bottom.map = '<@>'";
const WITH_MIDDLE: &str = "'tower:top', 'middle', 'tower:bottom'";

fn tower(folder: &Folder) -> Stage {
    Stage::default().with_data("tower", TOWER).saving_to(&folder.path("a"))
}

/// The tower, with a mod that has `data` and makes `levels` the game's.
fn with_annex(folder: &Folder, levels: &str, data: &str) -> Stage {
    let patch = format!("needs.tower = '*'\npatch.game.'tower:tower'.levels = [{levels}]");
    tower(folder).with_data("annex", &format!("{patch}\n{data}"))
}

fn begin(stage: &Stage, keys: &str) -> Run {
    let mut run = stage.game(Some("tower"), None).unwrap();
    run.press(keys);
    run
}

/// Goes down until the run is won, and returns each level that it comes to.
#[track_caller]
fn way_to_victory(mut run: Run) -> Vec<String> {
    let mut levels = vec![run.0.summary().level];
    for _ in 0..30 {
        check_snapshot(run.world());
        // A step to the east shows the stairs, if they are not underfoot.
        if run.act(Action::Stairs(Way::Down)).is_some() {
            run.press("d");
        }
        if run.world().outcome == Outcome::Won {
            levels.dedup();
            return levels;
        }
        levels.push(run.0.summary().level);
    }
    panic!("the run cannot be won: {levels:?}");
}

#[test]
fn a_level_that_is_removed_renamed_or_unlisted_leads_on_to_the_bottom() {
    let folder = Folder::new();
    begin(&with_annex(&folder, WITH_MIDDLE, "level.middle.map = '<>@'"), "d>d");
    let saved = folder.read("a");
    let with_landing = "'tower:top', 'landing', 'tower:bottom'";
    let changes = [
        tower(&folder),
        with_annex(&folder, with_landing, "level.landing.map = '<>@'"),
        with_annex(&folder, "'tower:top', 'tower:bottom'", "level.middle.map = '<>@'"),
    ];
    for stage in changes {
        folder.write("a", &saved);
        let run = stage.resume();
        assert_has(&warnings_of(&run), &["this level, middle, is no longer part of the game"]);
        assert_eq!(way_to_victory(run), ["annex:middle", "tower:bottom"]);
        assert_eq!(folder.json("replay a")["outcome"], "won");
    }
    folder.write("a", &saved);
    assert_eq!(tower(&folder).resume().press("a<").0.summary().level, "tower:top");
}

#[test]
fn it_keeps_its_place_however_it_was_entered_and_is_there_again_with_its_mod() {
    let folder = Folder::new();
    let annex = with_annex(&folder, WITH_MIDDLE, "level.middle.map = '<>@'");
    let terrain = begin(&annex, "d>d><").world().here.remembered.clone();
    assert_eq!(tower(&folder).resume().press(">").0.summary().level, "tower:bottom");
    let mut run = annex.resume();
    assert_eq!(run.press("<").world().here.remembered, terrain);
    assert_eq!(run.0.summary().level, "annex:middle");
}

#[test]
fn from_a_last_level_that_is_gone_the_stairs_lead_to_the_new_last_one() {
    let folder = Folder::new();
    let levels = "'tower:top', 'tower:bottom', 'cellar'";
    begin(&with_annex(&folder, levels, "level.cellar.map = '<@>'"), "d>dd>dd");
    assert_eq!(way_to_victory(tower(&folder).resume()), ["annex:cellar", "tower:bottom"]);
}

#[test]
fn if_every_level_is_replaced_the_run_goes_on_from_the_first() {
    let folder = Folder::new();
    begin(&tower(&folder), "d>");
    let run = with_annex(&folder, "'a', 'b'", "level.a.map = '@>'\nlevel.b.map = '@>'").resume();
    assert_eq!(way_to_victory(run), ["tower:bottom", "annex:a", "annex:b"]);
}

#[test]
fn levels_that_are_added_below_must_be_played_even_from_one_with_no_stairs() {
    for (map, is_stranded) in [("<@>", false), ("<@", true)] {
        let folder = Folder::new();
        let data = format!("level.end.map = '{map}'\nlevel.cellar.map = '<@>'");
        let mut run = begin(&with_annex(&folder, "'tower:top', 'end'", &data), "d>");
        assert_eq!(run.act(Action::Stairs(Way::Down)), Some(Refusal::NoStairs));
        drop(run);

        let run = with_annex(&folder, "'tower:top', 'end', 'cellar'", &data).resume();
        assert_eq!(warnings_of(&run).contains("from wherever you stand"), is_stranded);
        assert_eq!(way_to_victory(run), ["annex:end", "annex:cellar"]);
    }
}

#[test]
fn a_level_whose_way_out_went_with_its_mod_can_be_left_from_any_cell() {
    for map in ["<@", "<@#>"] {
        let folder = Folder::new();
        let annex = with_annex(&folder, WITH_MIDDLE, &format!("level.middle.map = '{map}'"));
        assert_eq!(begin(&annex, "d>").act(Action::Stairs(Way::Down)), Some(Refusal::NoStairs));

        let mut run = tower(&folder).resume();
        assert_has(&warnings_of(&run), &["no stairs down that you can reach"]);
        assert_eq!(run.press(">").0.summary().level, "tower:bottom");
    }
}

#[test]
fn the_stairs_of_a_mod_that_has_gone_still_work() {
    let folder = Folder::new();
    let data = "tile.chute = { glyph = 'v', stairs = 'down' }
        level.middle = { map = '<@v', legend.v = 'chute' }";
    begin(&with_annex(&folder, WITH_MIDDLE, data), "d>");
    let mut run = tower(&folder).resume();
    assert_eq!(run.act(Action::Stairs(Way::Down)), Some(Refusal::NoStairs));
    assert_eq!(way_to_victory(run), ["annex:middle", "tower:bottom"]);
}

#[test]
fn a_level_that_an_effect_leads_to_lies_below_the_one_that_the_player_left() {
    let folder = Folder::new();
    let data = "level.middle.map = '<@>'\nlevel.shop.map = '<@>'";
    let mut run = begin(&with_annex(&folder, WITH_MIDDLE, data), "");
    let mut visit_shop_and_press = |keys: &str| {
        run.0.execute(Command::Conjure(Effect::travel("annex:shop".into()).into())).unwrap();
        assert_eq!(run.0.summary().level, "annex:shop");
        assert_eq!(run.press(keys).world().outcome, Outcome::Playing);
        run.0.summary().level
    };
    assert_eq!(visit_shop_and_press("a<"), "tower:top");
    assert_eq!(visit_shop_and_press("d>"), "annex:middle");
    assert_eq!(visit_shop_and_press("a<"), "annex:middle");
    assert_eq!(visit_shop_and_press("d>"), "tower:bottom");
    assert_eq!(visit_shop_and_press("d>"), "tower:bottom");
}

#[test]
fn the_levels_of_a_mod_that_cannot_be_used_are_passed_over_but_give_no_victory() {
    use shiver_sdk::prelude::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Counter(u32);

    impl Monster for Counter {
        fn on_monster_turn(&mut self, _: &mut Turn) -> Action {
            self.0 += 1;
            Action::Wait
        }
    }

    shiver_sdk::export!(Counter);

    let folder = Folder::new();
    let annex = |state_version: u32| {
        let data = format!(
            "state_version = {state_version}\nneeds.tower = '*'
            monster.it = {{ glyph = 'm', hp = 1, brain = 'counter' }}
            level.hall = {{ map = '@>#m', legend.m = 'it' }}
            level.middle.map = '<@>'\nlevel.cellar.map = '<@>'
            patch.game.'tower:tower'.levels = ['hall', 'middle', 'tower:bottom', 'cellar']"
        );
        tower(&folder).with_code("annex", shiver_parts(), &data)
    };
    begin(&annex(0), "d");
    let mut run = annex(1).resume();
    assert_eq!(run.press(">dd").0.summary().level, "tower:bottom");
    let refusal = run.act(Action::Stairs(Way::Down));
    assert_has(&format!("{refusal:?}"), &["The way is shut"]);
    drop(run);
    assert_eq!(way_to_victory(tower(&folder).resume()), ["tower:bottom"]);
}

#[test]
fn the_stairs_down_from_a_scenarios_map_win() {
    Stage::default().check("map = '@>'\nkeys = 'd>'\nexpect = [{ outcome = 'won' }]");
}
