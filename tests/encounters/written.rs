//! What an encounter in data does, and what becomes of one that is open in a save.

use super::{facing, with_result};
use crate::rig::{Folder, Stage, assert_has};
use shiver::{Action, Outcome, Refusal};

#[test]
fn gold_stops_at_zero_and_only_a_lethal_result_kills() {
    for effect in ["gold -= 99; hp -= 99", "gold = -1; hp = 0"] {
        let mut run = facing(&with_result(&format!("effect = '{effect}'")), "player.gold = 5");
        run.choose("go");
        assert_eq!(
            (run.stat("gold"), run.stat("hp"), run.world().outcome),
            (0, 1, Outcome::Playing)
        );
    }
    let mut run = facing(&with_result("effect = 'hp -= 99', lethal = true"), "");
    assert_eq!(run.choose("go").world().outcome, Outcome::Dead);
    assert!(run.world().encounters.open.is_none());
}

#[test]
fn effects_land_in_order_and_what_changed_is_told() {
    let effect = "gold += 3; exp = gold * 2; give(lamp:cobble, 3); take(lamp:tonic); flag(done)++; \
        apply(lamp:tipsy, 2); cure(lamp:keen); spawn(core:skeleton, 2)";
    let data = with_result(&format!("text = 'You had {{gold}}.', effect = '{effect}'"));
    let mut run = facing(&data, "player = { gold = 1, items = ['tonic'], statuses = ['keen'] }");
    let changes =
        "(+3 gold, +8 exp, +3 cobble, -1 tonic, now tipsy, no longer keen, skeleton appears ×2)";
    assert_eq!(run.choose("go").log(), ["Well?", "» Go.", "You had 1.", changes]);
    assert_eq!((run.world().turn, run.world().flags["m:done"]), (0, 1), "a choice takes no turn");
    assert_eq!([(); 2].map(|()| run.press(".").stat("armour")), [1, 0], "tipsy for two turns");
}

const SHOP: &str = "[encounter.it]\ntext = 'You have {gold}.'\noptions = [
    { id = 'buy', text = 'Buy.', prereq = 'gold > 0', unavailable = 'too poor', results = [{ effect = 'gold--', next = 'start' }] },
    { id = 'boast', text = 'Boast.', prereq = 'gold > 1' },
]";

#[test]
fn an_option_is_hidden_or_disabled_and_with_none_left_the_player_can_leave() {
    let mut run = facing(SHOP, "player.gold = 2");
    assert_eq!(run.options(), ["buy", "boast"]);
    assert_eq!(run.act(Action::Wait), Some(Refusal::InEncounter));
    assert_eq!(run.choose("buy").options(), ["buy"]);
    assert_eq!(run.0.choose("boast").unwrap().refusal, Some(Refusal::NoSuchOption));
    let shown = run.choose("buy").0.summary().encounter.unwrap();
    assert_eq!(
        (&*shown.text, shown.options[0].unavailable.as_deref()),
        ("You have 0.", Some("too poor"))
    );
    assert_eq!(run.0.choose("buy").unwrap().refusal, Some(Refusal::Forbidden("too poor".into())));
    assert_eq!(run.options(), ["leave"]);
    assert_eq!(run.choose("leave").act(Action::Wait), None);
}

#[test]
fn with_every_option_hidden_the_player_can_still_leave() {
    let data =
        "encounter.it = { text = 'Shut.', options = [{ id = 'in', text = '', prereq = 'gold' }] }";
    assert_eq!(facing(data, "").0.summary().encounter.unwrap().options.len(), 1);
    assert!(facing(data, "").choose("leave").options().is_empty());
}

#[test]
fn results_come_as_often_as_their_weights_say() {
    let data = "encounter.it = { text = '', options = [{ id = 'go', text = '', results = [
        { effect = 'exp++', weight = 3, next = 'start' }, { effect = 'gold++', next = 'start' }, { weight = 'hp < 0' },
    ] }] }";
    let mut run = facing(data, "");
    for _ in 0..200 {
        run.choose("go");
    }
    assert!(run.stat("exp").abs_diff(150) < 20 && run.stat("exp") + run.stat("gold") == 200);
    assert!(run.options().is_empty(), "and after 200 choices in one turn it lets the player go");
}

const DOORS: [&str; 2] = [
    "{ id = 'left', text = 'Left.', results = [{ effect = 'gold += 1d1000', next = 'on' }] }",
    "{ id = 'right', text = 'Right.', results = [{ effect = 'exp += 1d1000', next = 'on' }] }",
];

fn doors(first: usize) -> Stage {
    let options = format!("options = [{}, {}]", DOORS[first], DOORS[1 - first]);
    let step = "text = 'Again.'\noptions = [{ id = 'up', text = '', results = [{ effect = 'gold += 1d1000' }] }]";
    Stage::default().with_data(
        "m",
        &format!("[encounter.it]\ntext = ''\n{options}\n[encounter.it.steps.on]\n{step}"),
    )
}

const AT_THE_DOORS: &str = "map = '@'\nencounter = 'it'\nplayer.gold = 5";

#[test]
fn stopped_in_the_middle_it_resumes_at_the_same_choice_with_the_same_result() {
    let folder = Folder::new();
    let stage = doors(0).saving_to(&folder.path("a"));
    let half = stage.open(AT_THE_DOORS).choose("left").0.summary();
    assert_eq!(stage.resume().0.summary(), half, "a command that takes no turn is saved");
    assert_eq!(folder.json("replay a")["encounter"]["options"][0]["id"], "up");
    let whole = stage.resume().choose("up").0.summary();
    assert_eq!(whole, doors(0).open(AT_THE_DOORS).choose("left").choose("up").0.summary());
    assert_eq!(folder.json("replay a")["digest"], whole.digest);
}

#[test]
fn when_an_update_reorders_the_options_a_choice_is_kept_by_its_id() {
    let folder = Folder::new();
    doors(0).saving_to(&folder.path("a")).open(AT_THE_DOORS);
    let mut run = doors(1).saving_to(&folder.path("a")).resume();
    assert_eq!(run.options(), ["right", "left"]);
    let unchanged = doors(0).open(AT_THE_DOORS).choose("left").world().digest();
    assert_eq!(run.press("2").world().digest(), unchanged);
}

#[test]
fn when_its_mod_goes_an_open_encounter_closes_and_the_run_goes_on() {
    let folder = Folder::new();
    let stage = Stage::default().with_data("m", SHOP).saving_to(&folder.path("a"));
    stage.open(AT_THE_DOORS).choose("buy");
    let mut run = Stage::default().saving_to(&folder.path("a")).resume();
    assert_has(&run.log().concat(), &["breaks off"]);
    assert_eq!((run.act(Action::Wait), run.stat("gold")), (None, 5));
}
