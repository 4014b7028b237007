//! Every kind of part works in Lua, and with parts in Rust.

use super::{MONSTER, brain, check, folder_with};
use crate::rig::assert_has;

#[test]
fn a_behaviour_changes_refuses_uses_averts_and_looks() {
    let script = "local Action, Verdict, PLAYER = shiver.Action, shiver.Verdict, shiver.ActorId.PLAYER
        local Charm = shiver.behaviour('charm')
        function Charm:before_action(cx, actor, action)
            if action.type == 'drop' then return Verdict.refuse('It clings.') end
            if action.dir == 'north' then action.dir = 'east' end
            if action.dir == 'south' then return Action.move('east') end
        end
        function Charm:before_effect(cx, effect)
            if effect.type == 'heal' then effect.amount = effect.amount * 2 end
        end
        function Charm:on_use(cx, usage)
            self.uses = (self.uses or 0) + 1
            if self.uses == 1 then cx:heal(usage.user, 3) else cx:kill(usage.user, 'other') end
        end
        function Charm:before_death(cx, death) return Verdict.refuse('') end
        function Charm:on_event(cx, event)
            if event.type == 'moved' then cx:say(shiver.Message.new('{it} moved to {x}.'):with('it', event.actor):with('x', event.to.x)) end
        end
        local Creep = shiver.behaviour('creep')
        function Creep:on_field_turn(cx, field)
            for _, cell in ipairs(field:cells()) do field:set(cell[1] + 'east', cell[2]) end
        end";
    let data =
        "item.charm = { glyph = '(', verb = 'rub', consumed = false, behaviours = ['charm'] }
        field.creep.behaviours = ['creep']";
    let folder = folder_with(script, data);
    let with = |commands: &str, expected: &str| {
        check(
            &folder,
            &format!(
                "map = '@....'\nplayer = {{ hp = 1, max_hp = 30, items = ['m:charm'] }}\ncommands = [{commands}]\nexpect = [{{ {expected} }}]"
            ),
        )
    };
    with("'drop charm'", "carries = 'm:charm'");
    with("'use charm'", "hp = 7");
    with("'use charm 2 times'", "outcome = 'playing'");
    with("'field creep 3 at 1,0', 'wait 2 times'", "field = 'creep', cell = [3, 0]");
    check(&folder, "map = '''\n...\n@..\n...'''\nplayer.items = ['m:charm']\ncommands = ['move north', 'move south']
        expect = [{ position = [2, 1], message = 'You moved to 2.' }]");
}

#[test]
fn an_encounter_offers_asks_and_remembers() {
    let script = "local Step = shiver.Step
        local Well = shiver.encounter('well')
        function Well:is_available(cx) return not self.is_dry end
        function Well:on_start(cx)
            local step = Step.new('A well.')
            step:option({ 'drink', 2 }, 'Drink.'):price('free')
            step:ask('wish', 'Wish.', shiver.Question.number(1, 9))
            return step
        end
        function Well:on_choice(cx, choice)
            cx:heal(shiver.ActorId.PLAYER, choice[2])
            return self:on_start(cx)
        end
        function Well:on_answer(cx, choice, answer)
            self.is_dry = true
            cx:change_stat(shiver.ActorId.PLAYER, 'gold', answer.number)
            return Step.end_('Splash.')
        end";
    check(
        &folder_with(script, "encounter.well.code = 'well'"),
        "map = '@'\nplayer = { hp = 1, max_hp = 9 }\ncommands = ['start well', 'choose drink_2', 'choose wish=7', 'start well']
        expect = [{ hp = 3, stats.gold = 7 }, { never = true, encounter = 'well', stats.gold = 7 }]",
    );
}

#[test]
fn an_encounter_that_starts_again_sees_what_its_choice_did() {
    let script = "local Step, PLAYER = shiver.Step, shiver.ActorId.PLAYER
        local Shop = shiver.encounter('shop')
        function Shop:on_start(cx)
            local gold = cx:stat(PLAYER, 'gold')
            return gold > 0 and Step.new('You have ' .. gold .. '.'):option('buy', 'Buy.') or Step.again('')
        end
        function Shop:on_choice(cx)
            cx:change_stat(PLAYER, 'gold', -1)
            return Step.again('Sold.')
        end";
    let folder = folder_with(script, "encounter.shop.code = 'shop'");
    check(
        &folder,
        "map = '@'\nplayer.gold = 2\nencounter = 'm:shop'\ncommands = ['choose buy']
        expect = [{ message = 'Sold.' }, { message = 'You have 1.', encounter = 'm:shop' }]",
    );
    // With the purse empty, `on_start` itself asks to start again. That is a fault, so the gold comes back.
    folder.write(
        "t.toml",
        "mods = ['m']\nmap = '@'\nplayer.gold = 1\nencounter = 'm:shop'\nchoices = ['buy']",
    );
    let summary = folder.json("run t.toml");
    assert_has(&summary["faults"].to_string(), &["cannot start again"]);
    assert_eq!(summary["player"]["gold"], 1);
}

#[test]
fn a_whole_game_has_rules_a_generator_a_bot_and_a_profile() {
    let script = "local Pos, Action = shiver.Pos, shiver.Action
        local Hall = shiver.generator('hall')
        function Hall:on_generate_level(level)
            level:fill(level:bounds(), 'core:floor')
            level:set_start(Pos.new(0, 0))
            level:set(Pos.new(4, 0), { tile = 'core:stairs_down', name = 'trapdoor' })
            level:spawn({ kind = 'core:skeleton', pos = Pos.new(2, 0), brain = 'core:idle' })
        end
        local Law = shiver.rules('law')
        function Law:attack_table(cx, attack)
            return shiver.AttackTable.from_roll(shiver.Roll.dice(1, 2), function(n)
                return shiver.AttackRow.hit(100 * n):then_(cx, function() cx:add_to_profile('blows', { by = attack.attacker }) end)
            end)
        end
        function Law:on_kill(cx, death) cx:change_stat(death.by, 'gold', 5) end
        local Runner = shiver.bot('runner')
        function Runner:on_bot_turn(turn)
            local enemy = turn:nearest_enemy()
            if enemy then return turn:attack_or_approach(enemy) end
            return turn:tile(turn:pos()).stairs and Action.stairs('down') or Action.move('east')
        end";
    let data = "game.it = { extends = 'core:basic', levels = ['hall'], rules = 'law' }
        level.hall = { generator = 'hall', width = 5, height = 1, fill = 'core:wall' }";
    let folder = folder_with(script, data);
    let summary = folder.json("run --mod m --game it --bot runner --profile p.json");
    assert_eq!(
        [&summary["outcome"], &summary["player"]["gold"], &summary["turn"]],
        [&"won".into(), &5.into(), &serde_json::json!(6)]
    );
    assert_has(&String::from_utf8_lossy(&folder.read("p.json")), &["blows"]);
}

#[test]
fn a_hook_that_only_answers_cannot_change_self() {
    let script = "local B = shiver.bot('b')\nfunction B:on_bot_turn() self.steps = 1 end";
    folder_with(script, "")
        .refuses("run --mod m --bot m:b", &["changes `self.steps`, which cannot last"]);
}

#[test]
fn a_migration_converts_what_an_older_script_stored() {
    let folder = folder_with(&brain("self.angry = true"), MONSTER);
    folder.json("run s.toml --turns 1 --save a");
    let migration = "local Upgrade = shiver.migration('upgrade')
        function Upgrade:on_migrate(old) old:convert(function(it) return { anger = it.angry and 7 } end) end";
    folder
        .with_mod("m", &format!("state_version = 1\n{MONSTER}"))
        .write("m/scripts/main.lua", brain("print(self)") + migration);
    assert_has(&folder.shiver("run s.toml --turns 1 --save a").stderr, &["{ anger = 7 }"]);
}

#[test]
fn lua_wraps_and_asks_rust_and_its_own_brains() {
    let script = "local Slow = shiver.monster('slow')
        function Slow:on_monster_turn(turn) if turn:turn_number() % 2 == 0 then return turn:ask_wrapped() end end"
        .to_owned() + "\n" + &brain("return turn:ask('core:hunter')");
    check(
        &folder_with(&script, &format!("{MONSTER}\nwrapper.slow.brain = 'slow'")),
        "map = 'm....@....h'\nturns = 4\nlegend = { m = 'm:it', h = { monster = 'skeleton', brain = 'core:hunter' } }
        expect = [{ actor = 'm:it', distance = 3 }, { actor = 'skeleton', distance = 3 }]",
    );
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn rust_wraps_lua() {
    let folder =
        folder_with(&brain("return turn:attack_or_approach(turn:nearest_enemy())"), MONSTER);
    folder
        .write("s.toml", "mods = ['m']\nmap = '@.m.....'\nlegend.m = { monster = 'm:it', hp = 1 }");
    let x = |flags: &str| {
        folder.json(&format!("run s.toml --turns 2 {flags}"))["actors"][0]["x"].as_i64()
    };
    assert!(x("") == Some(1) && x("--mod repo:mods/examples/coward") > Some(2));
}
