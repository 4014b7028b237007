//! Encounters in code: their memory, their effects and their faults.

use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::Outcome;
use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

#[derive(Default, Serialize, Deserialize)]
struct Den {
    visits: i32,
}

#[derive(Serialize, Deserialize)]
enum Move {
    Stake,
    Crash,
    Fall { lethal: bool },
    Twins,
    Leave,
}

fn menu(text: String) -> Step<Move> {
    let falls = [Move::Fall { lethal: false }, Move::Fall { lethal: true }];
    let moves =
        [Move::Stake, Move::Crash, Move::Twins].into_iter().chain(falls).chain([Move::Leave]);
    moves.fold(Step::new(text), |step, choice| step.option(choice, "…"))
}

impl Encounter for Den {
    type Choice = Move;

    fn is_available(&self, _: &Context) -> bool {
        self.visits < 2
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Move> {
        self.visits += 1;
        menu(format!("Visit {} at {}.", self.visits, cx.own_cell().unwrap_or_default()))
    }

    fn on_choice(&mut self, cx: &mut Context, choice: Move) -> Step<Move> {
        match choice {
            Move::Stake => {
                cx.change_stat(PLAYER, "gold", -5);
                cx.change_stat(PLAYER, "max_hp", -9);
                cx.add_status(PLAYER, "lamp:chilled", None);
                let items = cx.omniscient().inventory(PLAYER);
                cx.destroy(items[0].id);
                cx.take(items[1].id, Pos::new(0, 0));
                menu(format!("It rolls {}.", cx.dice().roll(0..=9999)))
            }
            Move::Crash => {
                cx.change_stat(PLAYER, "gold", -1);
                panic!("the table tips over")
            }
            Move::Fall { lethal } => {
                cx.damage(PLAYER, 999);
                if lethal { Step::end("Down.").lethal() } else { Step::end("Down.") }
            }
            Move::Twins => Step::new("").option(Move::Leave, "").option(Move::Leave, ""),
            Move::Leave => Step::end(""),
        }
    }
}

shiver_sdk::export!(Den);

fn stage() -> Stage {
    Stage::of(
        shiver_parts(),
        "encounter.den = { name = 'the den', code = 'den' }\ntile.den = { glyph = 'D', encounter = 'den' }",
    )
}

fn enter(stage: &Stage) -> Run {
    let mut run = stage.open(
        "map = '@D'\nlegend.D.tile = 'den'\nplayer = { gold = 8, items = ['tonic', 'cutlass'] }",
    );
    run.press("d");
    run
}

#[test]
fn it_remembers_between_meetings_and_says_when_it_is_available() {
    let mut run = enter(&stage());
    run.choose("leave").press("ad").choose("leave").press("ad");
    let visits: Vec<String> =
        run.log().into_iter().filter(|line| line.starts_with("Visit")).collect();
    assert_eq!(
        (visits, run.options()),
        (vec!["Visit 1 at (1, 0).".into(), "Visit 2 at (1, 0).".into()], vec![])
    );
}

#[test]
fn only_a_lethal_step_kills() {
    assert_eq!(enter(&stage()).choose("fall_lethal_false").stat("hp"), 1);
    let mut run = enter(&stage());
    assert_eq!(run.choose("fall_lethal_true").world().outcome, Outcome::Dead);
    assert_eq!(&*run.world().last_words, "You were killed by the den.");
}

#[test]
fn one_that_faults_half_way_closes_and_charges_nothing() {
    for (fault, detail) in [("crash", "the table tips over"), ("twins", "both `leave`")] {
        let mut run = enter(&stage());
        let belongings = |run: &Run| {
            let purse = run.world().holdings();
            (
                purse.stats,
                purse.items.into_iter().map(|(_, kind)| kind).collect::<Vec<_>>(),
                purse.statuses,
            )
        };
        let before = belongings(&run);
        assert_eq!((run.choose("stake").stat("gold"), run.stat("hp")), (3, 21));
        assert_eq!(belongings(run.choose(fault)), before);
        assert_has(&run.faults()[0], &[detail]);
        assert_eq!((run.options().len(), run.world().encounters.times_met("test:den")), (0, 0));
        assert_eq!(run.act(Action::Wait), None);
    }
}

#[test]
fn stopped_in_the_middle_it_resumes_with_the_same_result() {
    let folder = Folder::new();
    let saved = stage().saving_to(&folder.path("a"));
    enter(&saved);
    let resumed = saved.resume().choose("stake").0.summary();
    assert_eq!(resumed, enter(&stage()).choose("stake").0.summary());
    assert_eq!(folder.json("replay a")["encounter"]["text"], resumed.encounter.unwrap().text);
}
