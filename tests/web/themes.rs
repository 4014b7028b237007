//! Themes: where they come from, and what they may not do.

use super::CRYPT;
use super::served::Served;
use crate::rig::{Folder, assert_has};
use serde_json::json;

#[track_caller]
fn refused(sheet: &str, parts: &[&str]) {
    let folder = Folder::new();
    folder.with_mod("m", "").write("m/theme/wolf.png", "png").write("secret.png", "secret");
    let checked = folder.write("m/theme/theme.css", format!("\n{sheet}")).shiver("mod check m");
    assert_eq!(checked.status, 1, "{sheet}");
    assert_has(&(checked.stdout + &checked.stderr), &[parts, &["theme.css:2"]].concat());
}

#[test]
fn a_theme_can_name_nothing_but_its_own_files() {
    let elsewhere = ["has no picture", "only the files beside theme.css"];
    refused("a { content: url(http://other.test/wolf.png) }", &elsewhere);
    refused("a { content: URL( '//other.test/wolf.png' ) }", &elsewhere);
    refused(r"a { --x: \75 rl(../../secret.png) }", &elsewhere);
    refused("@font-face { src: url(\"/wolf.png\") }", &elsewhere);
    refused("a { content: url(wolv.png) }", &["did you mean `wolf.png`?"]);
    refused("a { content: url(a b) }", &["this address cannot be read"]);
    refused(r"@\69mport 'other.css';", &["cannot import"]);
    refused("a { content: Image-Set('//other.test/a.png' 1x) }", &["cannot use `Image-Set()`"]);
    refused(&"(".repeat(100_000), &["over the limit of 32 deep"]);
}

#[test]
fn a_theme_is_held_to_its_size_and_its_folder() {
    let folder = Folder::new();
    folder.write("t/big.png", vec![0; 1 << 20]);
    folder.refuses("serve --theme t", &["t is not a theme: it has no theme.css"]);
    folder.refuses("serve --theme nowhere", &["nowhere is not a theme"]);
    folder.write("t/theme.css", "a { content: url(big.png) }\n".repeat(20));
    folder.refuses("serve --theme t", &["theme.css:12", "over the limit of 16 MiB"]);
    folder.write("t/huge.png", vec![0; 16 << 20]);
    folder.refuses("serve --theme t", &["t is over the limit of 16 MiB for a theme"]);
    std::os::unix::fs::symlink(folder.path("t/big.png"), folder.path("t/a.png")).unwrap();
    folder.refuses("serve --theme t", &["a.png is a link"]);
}

#[test]
fn an_installed_mods_theme_comes_with_its_pictures_and_before_the_players() {
    let folder = Folder::new();
    folder.with_mod("m", "").write("m/theme/wolf.png", "png").write("s.toml", CRYPT);
    folder.write("m/theme/theme.css", "/* url(not.png) */ a { content: url('./wolf.png') }");
    folder.write("home/theme/theme.css", "b {}").json("mod install m");
    let mods = "/* url(not.png) */ a { content: url(\"data:image/png;base64,cG5n\") }";
    let served = Served::start(&folder, "--scenario s.toml");
    assert_eq!(served.tab().themes(), json!([mods, "b {}"]));

    folder.write("home/theme/theme.css", "i {}");
    assert_eq!(served.tab().themes(), json!([mods, "i {}"]));
    folder.write("home/theme/theme.css", "@import 'broken';");
    let mut tab = served.tab();
    assert_eq!(tab.themes(), json!([mods, "i {}"]));
    assert_eq!(tab.press("M").send(json!({ "entry": 0 })).themes(), json!(["i {}"]));
}

#[test]
fn a_watched_mods_theme_changes_as_it_is_saved() {
    let folder = Folder::new();
    folder.with_mod("m", "").write("m/theme/theme.css", "a {}").write("s.toml", CRYPT);
    let served = Served::start(&folder, "--scenario s.toml --mod m --watch");
    let mut tab = served.tab();
    assert_eq!(tab.themes(), json!(["a {}"]));
    folder.write("m/theme/theme.css", "b {}");
    while tab.themes() != json!(["b {}"]) {
        tab.read().unwrap();
    }
}
