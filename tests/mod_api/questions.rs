//! Long menus, questions and their answers, and the menu that opens a run.

use super::PLAYER;
use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::journal::Command;
use shiver_sdk::prelude::*;

parts! {
    Quiz: Encounter {
        type Choice = String;

        fn on_start(&mut self, cx: &mut Context) -> Step<String> {
            let pack = cx.omniscient().inventory(PLAYER).iter().map(|item| item.id).collect();
            Step::new("Well?")
                .ask("item".into(), "An item", Question::Item(pack))
                .ask("cell".into(), "A cell", Question::Cell(2))
                .ask("direction".into(), "A direction", Question::Direction)
                .ask("number".into(), "A number", Question::Number(-5, 50))
                .ask("text".into(), "A text", Question::Text(9))
        }

        fn on_choice(&mut self, _: &mut Context, _: String) -> Step<String> {
            unreachable!()
        }

        fn on_answer(&mut self, cx: &mut Context, _: String, answer: Input) -> Step<String> {
            let heard = match answer {
                Input::Item(item) => cx.name_of(item).to_string(),
                Input::Cell(pos) => pos.to_string(),
                Input::Direction(dir) => format!("{dir:?}"),
                Input::Number(number) => number.to_string(),
                Input::Text(text) => text.to_string(),
                _ => unreachable!(),
            };
            cx.say(Message::new("Heard <{it}>").with("it", heard.as_str()));
            Step::end("")
        }
    }
    Catalogue: Encounter {
        type Choice = String;

        fn on_start(&mut self, _: &mut Context) -> Step<String> {
            (0..2000).fold(Step::new("Pick."), |step, n| step.option(format!("n{n}"), "One"))
        }

        fn on_choice(&mut self, cx: &mut Context, choice: String) -> Step<String> {
            cx.say(format!("Took {choice}."));
            Step::end("").takes_turn()
        }
    }
    Gambler: Bot {
        fn on_bot_turn(_: &Turn) -> Action {
            Action::Wait
        }

        fn on_bot_choice(_: &Context, _: &Id, _: &[Id]) -> Option<Id> {
            Some("number".into())
        }

        fn on_bot_answer(_: &Context, _: &Id, _: &Id, _: &Question) -> Option<Input> {
            Some(Input::Number(17))
        }
    }
}

const QUIZ: &str = "map = '@....'\nencounter = 'quiz'\nplayer.items = ['tonic', 'net']";

fn stage() -> Stage {
    Stage::of(
        shiver_parts(),
        "encounter.quiz.code = 'quiz'
        encounter.catalogue.code = 'catalogue'
        level.hall.map = '@..>'
        game.it = { extends = 'core:basic', levels = ['hall'], opening = 'quiz' }",
    )
}

#[test]
fn each_kind_of_question_is_answered_by_choices_by_commands_and_by_keys_in_no_time() {
    for (written, keys, heard) in [
        ("item=net", "1b", "weighted net"),
        ("cell=2,0", "2dd\\r", "(2, 0)"),
        ("direction=east", "3d", "East"),
        ("number=-5", "4-5\\r", "-5"),
        ("text={a} 3 é", "5{a} 3 é\\r", "{a} 3 é"),
    ] {
        for input in [
            format!("choices = ['{written}']"),
            format!("commands = ['choose {written}']"),
            format!("keys = \"{keys}\""),
        ] {
            let folder = Folder::new();
            let stage = stage().saving_to(&folder.path("a"));
            let run = stage
                .check(&format!("{QUIZ}\n{input}\nexpect = [{{ message = 'Heard <{heard}>' }}]"));
            assert_eq!(run.world().turn, 0);
            drop(run);
            assert_has(&stage.resume().log().concat(), &[heard]);
        }
    }
}

#[test]
fn an_answer_that_does_not_fit_never_reaches_the_mod() {
    let mut run = stage().open(QUIZ);
    for (option, answer) in [
        ("item", Input::Item(ItemId(999))),
        ("cell", Input::Cell(Pos::new(3, 0))),
        ("number", Input::Number(51)),
        ("number", Input::Text("1".into())),
        ("text", Input::Text("ten letters".into())),
    ] {
        let played = run.0.execute(Command::Answer(option.into(), answer.clone())).unwrap();
        assert!(played.refusal.is_some(), "{answer:?}");
    }
    assert_eq!(run.options().len(), 5);
}

#[test]
fn a_written_choice_with_no_answer_or_a_wrong_one_says_how_to_write_it() {
    let run = stage().open(QUIZ);
    let error =
        |text| shiver::unstable::lab::find_choice(run.world(), text).unwrap_err().to_string();
    assert_has(&error("number"), &["needs an answer", "`number=NUMBER`"]);
    assert_has(&error("number=many"), &["`many` is not a whole number"]);
    assert_has(&error("item=axe"), &["`lamp:tonic`, `lamp:net`"]);
}

#[test]
fn every_bot_gets_past_a_question() {
    for bot in ["idle", "random", "brawler", "gambler"] {
        let mut run = stage().open(QUIZ);
        let log = run.play_with_bot(bot, 1).log().concat();
        assert_has(&log, &[if bot == "gambler" { "Heard <17>" } else { "Heard <" }]);
    }
}

#[test]
fn a_list_can_be_long_and_a_choice_can_take_a_turn() {
    stage().check(
        "map = '@'\nencounter = 'catalogue'\nchoices = ['n1999']\nexpect = [{ at = 1, message = 'Took n1999.' }]",
    );
}

#[test]
fn a_menu_opens_before_the_player_has_seen_the_first_level() {
    let mut run = stage().game(Some("it"), Some(1)).unwrap();
    assert!(run.world().is_opening());
    assert_has(&run.press("41\r").log().concat(), &["Heard <1>"]);
    assert!(!run.world().is_opening());
    stage().check("game = 'it'\ncommands = ['choose number=2', 'move east']\nexpect = [{ position = [1, 0] }]");
}

#[test]
fn data_has_conditional_text_options_offered_once_and_steps_with_no_choice() {
    let data = "[encounter.well]
        text = 'A well.'
        paragraphs = [{ text = 'You are rich.', when = 'gold > 0' }]
        options = [{ id = 'dip', text = 'Dip.', once = true, results = [{ next = 'luck' }] }, { id = 'go', text = 'Go.' }]
        steps.luck = { text = 'Something glints.', results = [{ effect = 'gold += 5', next = 'start' }] }";
    let mut run = Stage::default().with_data("m", data).open("map = '@'\nencounter = 'well'");
    let text =
        |run: &crate::rig::Run| run.world().encounters.open.as_ref().unwrap().text.to_string();
    assert_eq!(text(&run), "A well.");
    assert_has(&text(run.choose("dip")), &["A well.", "You are rich."]);
    assert_eq!((run.options(), run.stat("gold")), (vec!["go"], 5));
}
