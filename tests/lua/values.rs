//! How the SDK's values read in Lua.

use super::printed_by;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let lines: Vec<String> =
        cases.iter().map(|(expression, _)| format!("print({expression})")).collect();
    let prelude = "local Pos, Action, prey = shiver.Pos, shiver.Action, turn:nearest_enemy()";
    let printed = printed_by(&format!("{prelude}\n{}", lines.join("\n")));
    assert_eq!(printed.lines().count(), cases.len(), "{printed}");
    for ((expression, expected), line) in cases.iter().zip(printed.lines()) {
        assert_eq!(line, *expected, "{expression}");
    }
}

#[test]
fn positions_add_compare_and_are_keys() {
    check(&[
        ("turn:pos().x, turn:pos().y", "5 0"),
        ("turn:pos() + 'west' + Pos.new(-9, -2)", "(-5, -2)"),
        ("(turn:pos() - prey.pos) * 2", "(10, 0)"),
        ("prey.pos == Pos.new(0, 0), prey.pos < turn:pos()", "true true"),
        ("({ [Pos.new(5, 0)] = 'here' })[turn:pos()]", "here"),
        ("turn:pos():distance({ x = 1, y = 3.0 })", "4"),
        ("turn:pos():direction_to(prey.pos):opposite():delta()", "1 0"),
        ("'at ' .. prey.pos", "at (0, 0)"),
    ]);
}

#[test]
fn options_are_nil_lists_count_from_one_and_enums_are_names() {
    check(&[
        ("turn:own_item(), turn:tile(Pos.new(99, 99))", "nil nil"),
        ("#turn:enemies(), turn:enemies()[1].id == shiver.ActorId.PLAYER", "1 true"),
        ("prey.stance, prey.kind, turn:me().kind:is('it')", "enemy core:player true"),
        ("turn:step_toward(prey.pos)", "Action { dir = \"west\", type = \"move\" }"),
        ("turn:step_toward(prey.pos) == Action.move('west'), Action.wait().dir", "true nil"),
        ("turn:could(Action.move('east'))", "false Refusal { type = \"blocked\" }"),
        ("turn:definition('monster', 'it').stats.hp, turn:stat(prey, 'hp')", "9 500"),
        ("turn:free_directions()", "{ \"west\" }"),
        ("{ 1, { a = true }, b = 2.5 }", "{ 1, { a = true }, b = 2.5 }"),
    ]);
}

#[test]
fn geometry_and_dice_take_functions() {
    let open = "function(pos) return pos.x ~= 1 or pos.y == 2 end";
    let path = format!(
        "#shiver.geometry.find_path(shiver.Rect.new(0, 0, 3, 3), Pos.new(0, 0), Pos.new(2, 0), \
        shiver.Steps.FOUR_WAY, function(pos) return ({open})(pos) and 100 end).cells"
    );
    check(&[
        (&path, "6"),
        ("turn:passable(shiver.Rect.around(turn:pos(), 1)):get(turn:pos() + 'east')", "false"),
        ("(shiver.Roll.dice(2, 6) + 1 - shiver.Roll.fixed(3)):most()", "10"),
        ("shiver.Roll.dice(1, 4):chance(function(n) return n > 1 end)", "75"),
        (
            "turn:dice():roll(3, 3), turn:dice():pick({}), #turn:dice():shuffled({ 1, 2 })",
            "3 nil 2",
        ),
    ]);
}

#[test]
fn a_builder_changes_its_object_and_so_does_a_change_to_a_nested_field() {
    let body = "local look = shiver.Overrides.new()
        look:modifier('attack', 2)
        look.modifiers.armour = 1
        table.insert(look.tags, 'odd')
        look.name = 'Odd One'
        print(look:modifier_of('attack'), look:modifier_of('armour'), look:tag('old').tags, look.name)";
    assert_eq!(printed_by(body), r#"2 1 { "odd", "old" } Odd One"#);
}

#[test]
fn four_libraries_are_there_and_nothing_reaches_outside() {
    check(&[
        ("('%5.2f'):format(math.pi), table.concat({ 1, 2 }, '-'), utf8.len('é')", " 3.14 1-2 1"),
        (
            "io, os, debug, dofile, loadfile, load, package, string.dump",
            "nil nil nil nil nil nil nil nil",
        ),
        ("getmetatable(turn), getmetatable(prey.pos), tostring({})", "false false table: ?"),
    ]);
}
