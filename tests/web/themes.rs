//! Themes: where they come from, and what they may not do.

use super::CRYPT;
use super::served::Served;
use crate::rig::{Folder, assert_has};
use serde_json::json;
use shiver::unstable::content::ThemeFiles;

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
    refused("a { content: image-set(var(--elsewhere) 1x) }", &["`var()` in `image-set()`"]);
    refused("a { content: image-set(--my-gradient() 1x) }", &["`--my-gradient()` in"]);
    refused("a { content: image-set(url(wolf.png) 1x, 'http://other.test/' 2x) }", &elsewhere);
    refused("a { content: url(../other/wolf.png) }", &elsewhere);
    refused("a { content: url(../../theme/wolf.png) }", &elsewhere);
    refused("a { content: url(//other.test/../../wolf.png) }", &elsewhere);
    refused("a { content: url(%2e%2e%2f%2e%2e%2fsecret.png) }", &elsewhere);
    refused("@namespace a; a { content: url(http://other.test/) }", &elsewhere);
    refused(&"(".repeat(100_000), &["over the limit of 32 deep"]);
}

#[test]
fn a_theme_can_name_its_own_files_in_any_way_that_css_allows() {
    let sheet_of = |css: &str| {
        let mut theme = ThemeFiles { folder: "m/theme".into(), ..ThemeFiles::default() };
        for name in ["wolf.png", "gréy wolf.png", "100%25#1.png"] {
            theme.files.insert(name.into(), "png".into());
        }
        theme.files.insert("theme.css".into(), css.into());
        theme.sheet().unwrap().unwrap().replace("data:image/png;base64,cG5n", "WOLF")
    };
    for address in [
        "gr%C3%A9y%20wolf.png",
        r"gréy\ wolf.png",
        "' wolf.png '",
        "wolf.png?v=2",
        "./a/../wolf.png",
        "../theme/wolf.png",
        "'wolf.png' cross-origin(anonymous)",
        "100%25#1.png",
    ] {
        assert_eq!(sheet_of(&format!("url({address})")), r#"url("WOLF")"#, "{address}");
    }
    assert_eq!(sheet_of("url(wolf.png?#head)"), r#"url("WOLF#head")"#);
    assert_eq!(sheet_of(r#"url('wolf.png#"</style>')"#), r#"url("WOLF#%22%3C/style%3E")"#);
    assert_eq!(
        sheet_of("image-set('wolf.png' type('image/png'), url(wolf.png) 2x)"),
        r#"image-set("WOLF" type('image/png'), url("WOLF") 2x)"#
    );
    for needs_no_file in [
        "url(#blur)",
        "url('')",
        "url(DATA:image/png;base64,AAAA)",
        "@namespace svg url(http://www.w3.org/2000/svg);",
    ] {
        assert_eq!(sheet_of(needs_no_file), needs_no_file);
    }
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
