//! Decisions are told in whole sentences, with the names that the game uses.

use crate::rig::{Folder, Run, Stage, assert_has};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::replay::verify::Verifier;
use shiver::unstable::replay::verify::in_words::Wording;
use shiver::unstable::scene::paint_each_turn;
use shiver_sdk::prelude::*;
use shiver_sdk::wire::{Bytes, Wire, decode};
use shiver_sdk::{Flash, Place, Refusal};

const DATA: &str = "
    monster.it = { name = 'ghoul', glyph = 'g', hp = 9, brain = 'core:idle' }
    item.thing = { name = 'amulet', glyph = '(' }
    status.ill.name = 'queasy'
    field.mist.name = 'sea fog'
    ability.act.name = 'dread gaze'
    damage.hot.name = 'fire'";
const ROOM: &str = "map = '@g..'\nlegend.g = 'm:it'\nplayer.items = ['m:thing']";

fn room() -> Run {
    Stage::default().with_data("m", DATA).open(ROOM)
}

#[test]
fn each_effect_is_told_by_the_names_of_what_it_touches() {
    let run = room();
    let you = ActorId::PLAYER;
    let ghoul = run.actors_of_kind("m:it")[0].id;
    let amulet = run.world().player().items[0];
    let pos = Pos::new(2, 0);
    let row: Vec<Pos> = (0..9).map(|x| Pos::new(x, 0)).collect();
    let mut spawn = Spawn::new("m:it", pos);
    spawn.asleep = Some(true);
    spawn.items = vec!["m:thing".into()];
    let mut cell = Cell::of("core:wall");
    cell.opaque = Some(false);
    let mut flash = Flash::default();
    flash.cells = vec![pos];
    flash.glyph = '*';
    flash.color = "red".into();
    let message = Message::new("{a} {a:eye|eyes} {b}.").with("a", ghoul).with("b", amulet);

    let told = [
        (
            Effect::damage(you, 3, Some("m:hot".into()), Some(ghoul), DamageSource::Unknown),
            "deal 3 fire damage to you on the ghoul #2's behalf",
        ),
        (Effect::heal(ghoul, 2), "heal the ghoul #2 by 2"),
        (Effect::change_stat(you, "max_hp".into(), -2), "lower your max hp by 2"),
        (Effect::set_stat(ghoul, "gold".into(), 7), "set the ghoul #2's gold to 7"),
        (
            Effect::add_status(you, "m:ill".into(), Some(1)),
            "give you the status “queasy” for 1 turn",
        ),
        (Effect::remove_status(you, "m:ill".into()), "end your status “queasy”"),
        (Effect::push(you, Dir::NorthEast, 2), "push you north-east by 2 cells"),
        (Effect::teleport(you, pos), "teleport you to (2, 0)"),
        (
            Effect::spawn(ActorId(9), spawn.into()),
            "spawn a ghoul at (2, 0) (asleep and carrying an amulet)",
        ),
        (Effect::remove(ActorId(9)), "remove the absent actor #9 from the game"),
        (Effect::transform(you, "m:it".into()), "turn you into a ghoul"),
        (Effect::set_faction(ghoul, "player".into()), "move the ghoul #2 to the faction “player”"),
        (Effect::set_brain(ghoul, "core:idle".into()), "give the ghoul #2 the brain `core:idle`"),
        (Effect::set_asleep(ghoul, true), "put the ghoul #2 to sleep"),
        (Effect::set_hidden(ghoul, false), "expose the ghoul #2"),
        (Effect::give(ItemId(9), "m:thing".into(), you.into()), "give an amulet to you"),
        (
            Effect::take_item(amulet, Some(Place::Floor(pos))),
            "put the amulet #3 on the floor at (2, 0)",
        ),
        (Effect::set_tile(pos, cell.into()), "turn (2, 0) into wall (not opaque)"),
        (Effect::set_field("m:mist".into(), vec![(pos, 4)]), "set the sea fog to 4 on (2, 0)"),
        (Effect::reveal(pos, 5), "reveal the map within 5 cells of (2, 0)"),
        (Effect::threaten(row, 2), "threaten 9 cells from (0, 0) to (8, 0) for 2 turns"),
        (
            Effect::noise(pos, 8, "howl".into()),
            "make the noise “howl” at (2, 0) that carries 8 cells",
        ),
        (
            Effect::signal(Signal::new("m:bell").value(2), Some(3)),
            "send the signal `m:bell` with the value 2 after 3 turns",
        ),
        (Effect::travel("m:deep_end".into()), "send you to the level “deep end”"),
        (Effect::say(message), "say “The ghoul eyes the amulet.”"),
        (Effect::show(flash), "show “*” in red flashing on (2, 0)"),
        (Effect::end_run(true, "Dawn.".into()), "end the run in victory with the words “Dawn.”"),
        (Effect::store(Scope::Mod, "m:seen".into(), Bytes::default()), "forget `m:seen`"),
        (Effect::set_flag("m:done".into(), 1), "set the flag `m:done` to 1"),
        (Effect::start_encounter("m:old_well".into()), "start the encounter “old well”"),
    ];
    let wording = Wording::new(run.world());
    let words: Vec<String> = told.iter().map(|(effect, _)| wording.effect(effect)).collect();
    assert_eq!(words, told.map(|(_, expected)| expected));

    let gaze = Action::Ability("m:act".into(), Some(Pos::new(1, 0)));
    assert_eq!(wording.action(&gaze), "use “dread gaze” on the ghoul #2 at (1, 0)");
    assert_eq!(wording.action(&Action::Throw(amulet, pos)), "throw the amulet #3 at (2, 0)");
}

/// Every variant of an enum of the SDK, with its fields at their defaults.
fn variants<T: Wire + Default + PartialEq>() -> Vec<T> {
    let decoded = (1..100).map(|tag| decode::<T>(&[1, tag]).unwrap());
    decoded.filter(|variant| *variant != T::default()).collect()
}

#[test]
fn every_action_and_every_refusal_has_words_of_its_own() {
    let run = room();
    let wording = Wording::new(run.world());
    assert!(variants::<Action>().len() >= 14 && variants::<Refusal>().len() >= 14);
    for action in variants::<Action>() {
        assert_ne!(wording.action(&action), wording.action(&Action::Unknown), "{action:?}");
    }
    for refusal in variants::<Refusal>() {
        assert_ne!(wording.refusal(&refusal), wording.refusal(&Refusal::Unknown), "{refusal:?}");
    }
}

/// A ghoul and an amulet. The builds differ only in one of the many cells that the ghoul threatens.
macro_rules! build {
    ($name:ident: $middle:expr) => {
        mod $name {
            use shiver_sdk::prelude::*;

            #[derive(Default, Serialize, Deserialize)]
            struct Ghoul;

            impl Monster for Ghoul {
                fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                    turn.think("hungry");
                    if turn.turn_number() == 1 {
                        turn.threaten([0, 1, $middle, 3, 4].map(|x| Pos::new(x, 0)), 1);
                        turn.say("{me} {me:moan|moans}.");
                        return Action::Wait;
                    }
                    let young = turn.spawn(Spawn::new("it", Pos::new(5, 0)));
                    turn.set_asleep(young, true);
                    turn.heal(turn.me().id, 1);
                    turn.damage(ActorId::PLAYER, 2);
                    Action::Move(Dir::North)
                }
            }

            #[derive(Default, Serialize, Deserialize)]
            struct Ward;

            impl Behaviour for Ward {
                const TOPICS: &[Topic] = &[Topic::Effect, Topic::TurnEnd];

                fn before_effect(&mut self, _: &mut Context, _: &mut Effect) -> Verdict {
                    Verdict::refuse("It glows.")
                }
            }

            shiver_sdk::export!(Ghoul, Ward);
        }
    };
}

build!(recorded: 2);
build!(changed: 5);

const HAUNTING: &str = "monster.it = { name = 'ghoul', glyph = 'g', hp = 9, brain = 'ghoul' }
    item.thing = { name = 'amulet', glyph = '(', behaviours = ['ward'] }";

fn haunting(folder: &Folder) -> Recording {
    let stage = Stage::of(recorded::shiver_parts(), HAUNTING).saving_to(&folder.path("a"));
    stage.open("map = '@..g..'\nlegend.g = 'test:it'\nplayer.items = ['test:thing']").press("d.");
    Recording::open(&Disk, &folder.path("a"), None).unwrap()
}

fn story_of(mut recording: Recording) -> Vec<String> {
    let mut story = Vec::new();
    paint_each_turn(&mut recording, |scene| {
        story.extend(scene.activity.decisions.into_iter().map(|decision| decision.text));
    })
    .unwrap();
    story
}

#[test]
fn a_run_reads_as_a_story_without_the_hooks_that_did_nothing() {
    let expected = [
        "You chose to move east.",
        "The ghoul #2 chose to wait, threaten 5 cells from (0, 0) to (4, 0) for 1 turn, \
         and say “The ghoul moans.” It thought “hungry”.",
        "You chose to wait.",
        "The ghoul #2 chose to move north, spawn a ghoul at (5, 0), put the ghoul #4 to sleep, \
         heal itself by 1, and deal 2 damage to you. It thought “hungry”.",
        "The amulet #3 stopped an attempt to deal 2 damage to you on the ghoul #2's behalf, \
         saying “It glows.”",
        "The ghoul #2 could not move north, because the way was blocked.",
    ];
    assert_eq!(story_of(haunting(&Folder::new())), expected);
}

#[test]
fn a_behaviour_is_named_by_what_it_belongs_to() {
    let belongings = [
        ("patch.monster.'core:player'.behaviours = ['ward']", "", "Your behaviour `ward` stopped"),
        (
            "status.blest.behaviours = ['ward']",
            "player.statuses = ['test:blest']",
            "Your status “blest” stopped",
        ),
    ];
    for (data, player, expected) in belongings {
        let folder = Folder::new();
        let data = format!("{HAUNTING}\n{data}");
        let stage = Stage::of(recorded::shiver_parts(), &data).saving_to(&folder.path("a"));
        stage.open(&format!("map = '@..g..'\nlegend.g = 'test:it'\n{player}")).press("..");
        let story = story_of(Recording::open(&Disk, &folder.path("a"), None).unwrap());
        assert_has(&story.join("\n"), &[expected]);
    }
}

#[test]
fn a_change_that_the_words_do_not_show_is_still_told() {
    let library = Stage::of(changed::shiver_parts(), HAUNTING).library().unwrap();
    let changed = Verifier::of(&library).verify(&mut haunting(&Folder::new())).unwrap().changed;
    assert_eq!(changed.len(), 1);
    assert_eq!(changed[0].now, format!("{} The details differ.", changed[0].was));
}
