//! Monsters and the player take the same actions, at the same costs.

use super::PLAYER;
use crate::rig::Stage;
use shiver_sdk::prelude::*;

#[test]
fn a_monster_handles_items_and_digs() {
    thinking!("dig = 1", |turn| {
        let held = turn.inventory().pop().map(|item| item.id).unwrap_or_default();
        match turn.turn_number() {
            1 | 5 => Action::PickUp(turn.items()[0].id),
            2 => Action::Equip(held),
            3 => Action::Unequip(held),
            4 => Action::Drop(held),
            6 => Action::Dig(Dir::West),
            _ => Action::Throw(held, turn.omniscient().player().pos),
        }
    })
    .with_data("m", "patch.item.'lamp:cutlass'.thrown = 6")
    .check(
        "map = '@.#m'\nturns = 7\nlegend.m = { monster = 'it', item = 'cutlass' }
        expect = [
            { at = 2, actor = 'it', equipped = 'cutlass', stats.attack = 3 },
            { at = 3, actor = 'it', carries = 'cutlass', stats.attack = 1 },
            { at = 4, cell = [3, 0], item = 'cutlass' },
            { at = 6, cell = [2, 0], tile = 'floor' },
            { at = 7, cell = [0, 0], item = 'cutlass', hp = 24 },
        ]",
    );
}

#[test]
fn a_monster_drinks_a_tonic_as_the_player_does() {
    thinking!("max_hp = 40\nitems = ['lamp:tonic']", |turn| {
        turn.inventory().pop().map_or(Action::Wait, |tonic| Action::Use(tonic.id, None))
    })
    .check("map = '@.m'\nturns = 2\nlegend.m = 'it'\nexpect = [{ actor = 'it', hp = 25 }]");
}

parts! {
    Mark: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Use];

        fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
            cx.threaten(usage.cells.clone(), 1);
            Verdict::Allow
        }
    }
}

fn caster(ability: &str) -> Stage {
    let data = "stat.mana = { max = 9, default = 5 }\ncommand.zap = { ability = 'zap', key = 'p' }";
    Stage::of(shiver_parts(), &format!("{data}\n[ability.zap]\nbehaviours = ['mark']\n{ability}"))
}

fn zap(x: i32, y: i32) -> Action {
    Action::Ability("test:zap".into(), Some(Pos::new(x, y)))
}

#[test]
fn an_ability_covers_its_shape() {
    let shapes = [
        ("cell", "....... ....x.. ......."),
        ("bolt", "....... .xx.... ......."),
        ("beam", "....... .xxxx.. ......."),
        ("burst", "...xxx. ...xxx. ...xxx."),
        ("cone", ".xxxx.. .xxxxx. .xxxx.."),
    ];
    for (shape, expected) in shapes {
        let mut run = caster(&format!("target = 'cell'\nrange = 5\nshape = '{shape}'")).open(
            "map = '''\n.......\n@.s....\n.......'''\nlegend.s = { monster = 'skeleton', asleep = true }",
        );
        assert_eq!(run.act(zap(4, 1)), None);
        let cell =
            |x, y| if run.world().here.threats.contains_key(&Pos::new(x, y)) { 'x' } else { '.' };
        let rows = [0, 1, 2].map(|y| (0..7).map(|x| cell(x, y)).collect::<String>());
        assert_eq!(rows.join(" "), expected, "{shape}");
    }
}

#[test]
fn an_ability_has_a_range_a_cost_and_a_cooldown() {
    let mut run =
        caster("target = 'cell'\nrange = 2\ncost.mana = 2\ncooldown = 2").open("map = '@...'");
    assert_eq!(run.act(zap(3, 0)), Some(Refusal::OutOfReach));
    assert_eq!(run.act(Action::Ability("test:zap".into(), None)), Some(Refusal::NeedsTarget));
    assert_eq!(run.act(zap(2, 0)), None);
    assert_eq!(run.act(zap(2, 0)), Some(Refusal::CoolingDown(2)));
    assert_eq!(run.press("..pd\n..").act(zap(2, 0)), Some(Refusal::CannotPay("test:mana".into())));
    assert_eq!(run.world().stat(run.world().actor(PLAYER).unwrap(), "test:mana"), Some(1));
    assert_eq!(run.world().turn, 6, "the refusals took no turn");
}

#[test]
fn the_player_changes_places_with_an_ally_and_not_with_a_stranger() {
    let stage = Stage::default().with_data("m", "faction.monks.neutral = ['player']");
    let mut run = stage.open(
        "map = 'n@a'
        legend.a = { monster = 'skeleton', brain = 'core:idle', faction = 'player' }
        legend.n = { monster = 'skeleton', brain = 'core:idle', faction = 'monks' }",
    );
    assert_eq!(run.act(Action::Move(Dir::West)), Some(Refusal::Occupied(ActorId(2))));
    assert_eq!(run.press("d").actors_of_kind("core:skeleton")[1].pos.x, 1);
    assert_eq!(run.world().player().pos.x, 2);
}
