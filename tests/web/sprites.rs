//! Sprite sheets, a theme's subfolders, and the list of what a theme has missed.

use super::served::Served;
use crate::rig::{Folder, assert_has};
use serde_json::json;

const SPRITES: &str = "[sheet.'art/sheet.png']
grid = [3, 2]
tile = { 'core:floor' = [0, 0] }
monster = { 'core:skeleton' = [1, 1], 'core:skelton' = [2, 1] }";

#[test]
fn an_installed_theme_has_the_files_that_it_names_in_subfolders_and_no_others() {
    let folder = Folder::new();
    folder.with_mod("m", "").write("s.toml", "map = '@'");
    folder.write("m/theme/sprites.toml", SPRITES).write("m/theme/art/sheet.png", "png");
    folder.write("m/theme/theme.css", "@font-face { src: url(fonts/a.otf), url(b.ttf) }");
    folder.write("m/theme/fonts/a.otf", "otf").write("m/theme/b.ttf", "ttf");
    folder.write("m/theme/originals/huge.png", vec![0; 17 << 20]).json("mod install m");

    let themes = Served::start(&folder, "--scenario s.toml").tab().themes();
    let sheet = themes[0].as_str().unwrap();
    assert_eq!(sheet.matches("base64,cG5n").count(), 1);
    assert_has(sheet, &["data:font/otf;base64,b3Rm", "data:font/ttf;base64,dHRm"]);
}

#[test]
fn a_link_leads_nowhere_from_a_subfolder_either() {
    let folder = Folder::new();
    folder.write("t/sprites.toml", SPRITES).write("secrets/sheet.png", "secret");
    std::os::unix::fs::symlink(folder.path("secrets"), folder.path("t/art")).unwrap();
    folder.refuses("theme t", &["has no picture `art/sheet.png`", "sprites.toml:1"]);

    folder.write("u/sprites.toml", SPRITES).write("u/art/other.png", "");
    let link = folder.path("u/art/sheet.png");
    std::os::unix::fs::symlink(folder.path("secrets/sheet.png"), link).unwrap();
    folder.refuses("theme u", &["sheet.png is a link"]);
}

#[test]
fn a_mistake_in_sprites_is_named_with_its_line() {
    for (old, new, parts) in [
        ("grid = [3, 2]", "", ["has no `grid`", "sprites.toml:1"]),
        ("[3, 2]", "[3, 0]", ["two numbers from 1", "sprites.toml:2"]),
        ("tile =", "tiles =", ["did you mean `tile`?", "sprites.toml:3"]),
        ("core:floor", "floor", ["an id with its mod", "sprites.toml:3"]),
        ("core:floor", "a:b{}", ["an id with its mod", "sprites.toml:3"]),
        ("[1, 1]", "[1, 2]", ["from [0, 0] to [2, 1]", "sprites.toml:4"]),
        ("art/sheet", "../sheet", ["has no picture", "sprites.toml:1"]),
    ] {
        let folder = Folder::new();
        folder.write("t/sprites.toml", SPRITES.replace(old, new));
        folder.write("t/art/sheet.png", "png").write("sheet.png", "png").refuses("theme t", &parts);
    }
}

#[test]
fn the_command_lists_what_a_theme_can_style_and_what_it_has_missed() {
    let folder = Folder::new();
    assert_has(&folder.shiver("theme").stdout, &[".tile-core-wall .on-core-wall", ".neutral"]);

    folder.write("t/sprites.toml", SPRITES).write("t/art/sheet.png", "png");
    folder.write("t/theme.css", "/* .tile-core-door */ @media screen { :is(.on-core-wall) {} }");
    let report = folder.json("theme t --of core");
    let is_missed = |id| report["missed"].as_array().unwrap().iter().any(|it| it["id"] == id);
    assert!(is_missed("core:door") && is_missed("core:player"));
    for styled in ["core:floor", "core:wall", "core:skeleton", "lamp:crab"] {
        assert!(!is_missed(styled), "{styled}");
    }
    assert_eq!(report["unknown"], json!(["actor-core-skelton"]));
    folder.refuses("theme --of cor", &["no mod `cor`", "did you mean `core`?"]);
}

#[test]
fn the_bundled_theme_has_a_picture_for_everything_in_the_bundled_games() {
    let theme = concat!(env!("CARGO_MANIFEST_DIR"), "/mods/tiles/theme");
    let report = Folder::new().json(&format!("theme {theme}"));
    let missed = report["missed"].as_array().unwrap();
    let ids: Vec<&str> = missed.iter().map(|thing| thing["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["core:onlooker"], "add the others to the pictures in mods/tiles/art");
}
