//! The manual's examples work as they are written.

mod generated;
mod links;

use crate::rig::{Folder, assert_has, files_in, repository};

/// The code blocks in `language` on a page, which must have some.
#[track_caller]
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
    let blocks: Vec<String> = text
        .split("```")
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
        .map(String::from)
        .collect();
    assert!(!blocks.is_empty(), "{page}.md has no {language} block");
    blocks
}

/// The first code block in `language` on a page that contains `words`.
#[track_caller]
fn block_with(page: &str, language: &str, words: &str) -> String {
    for block in blocks(page, language) {
        if block.contains(words) {
            return block;
        }
    }
    panic!("{page}.md has no {language} block with {words:?}");
}

/// Runs each line of `commands`, without its comment, and checks that it succeeds.
#[track_caller]
fn follow(folder: &Folder, commands: &str) {
    for line in commands.lines() {
        let command = line.split('#').next().unwrap();
        let output = folder.shiver(command.strip_prefix("shiver ").unwrap());
        assert_eq!(output.status, 0, "{line}\n{}", output.stderr);
    }
}

/// Runs each `$ shiver` line of a `console` block, and checks that it prints the lines below it.
/// The line `[...]` stands for output that the page leaves out.
#[track_caller]
fn check_transcript(folder: &Folder, transcript: &str) {
    assert!(transcript.starts_with("$ shiver "), "{transcript}");
    let mut printed = String::new();
    for line in transcript.lines() {
        if let Some(arguments) = line.strip_prefix("$ shiver ") {
            let output = folder.shiver(arguments);
            assert_eq!(output.status, 0, "{line}\n{}", output.stderr);
            printed = format!("{}{}", output.stdout, output.stderr);
        } else if !line.is_empty() && line != "[...]" {
            assert_has(&printed, &[line]);
        }
    }
}

#[test]
fn the_modding_pages_data_mods() {
    let folder = Folder::new();
    for id in ["rats", "feast", "cats"] {
        let manifest = block_with("modding", "toml", &format!("id = {id:?}"));
        folder.write(&format!("{id}/mod.toml"), manifest);
        follow(&folder, &format!("shiver mod check {id}"));
    }
    for transcript in blocks("modding", "console") {
        check_transcript(&folder, &transcript);
    }
}

#[test]
fn the_installing_pages_transcripts() {
    let folder = Folder::new();
    for (id, data) in [("base", ""), ("addon", "needs.base = '*'")] {
        folder.with_mod(id, data).json(&format!("mod pack {id} --mod base"));
        folder.write(&format!("{id}-2.zip"), folder.read(&format!("{id}.shiver")));
    }
    for version in ["1.9", "1.10"] {
        let manifest = format!("id = 'rats'\nversion = '{version}.0'");
        folder.write(&format!("home/mods/rats-{version}/mod.toml"), manifest);
    }
    for transcript in blocks("installing", "console") {
        check_transcript(&folder, &transcript);
    }
}

#[test]
fn the_data_pages_examples_make_one_mod() {
    let folder = Folder::new();
    for (number, block) in blocks("data", "toml").iter().enumerate() {
        if block.starts_with("id = ") {
            folder.write("marsh/mod.toml", block);
        } else {
            folder.write(&format!("marsh/data/example_{number}.toml"), block);
        }
    }
    follow(&folder, "shiver mod check marsh");

    // The player crosses the first level and takes its stairs.
    let summary = folder.json("run --mod marsh --game marsh --keys dddddd>");
    assert_eq!(summary["level"], "marsh:hollow");
}

#[test]
fn the_scenarios_pages_examples_pass() {
    let folder = Folder::new();
    // The first example also saves the recording that the last one starts from.
    folder.write("skeleton.toml", block_with("scenarios", "toml", "keys = \"ddd\""));
    check_transcript(&folder, &block_with("scenarios", "console", "skeleton.toml"));

    for (number, scenario) in blocks("scenarios", "toml").iter().enumerate() {
        let file = format!("example_{number}.toml");
        folder.write(&file, scenario);
        follow(&folder, &format!("shiver run {file}"));
    }
}

#[test]
fn the_encounters_pages_examples_make_one_mod() {
    let folder = Folder::new();
    folder.write("ferry/mod.toml", block_with("encounters", "toml", "id = \"ferry\""));
    check_transcript(&folder, &block_with("encounters", "console", "odds ferryman"));

    for (number, block) in blocks("encounters", "toml").iter().enumerate() {
        if block.starts_with("mods = ") {
            folder.write("crossing.toml", block);
        } else if !block.starts_with("id = ") {
            folder.write(&format!("ferry/data/example_{number}.toml"), block);
        }
    }
    follow(&folder, "shiver mod check ferry");
    check_transcript(&folder, &block_with("encounters", "console", "play healer"));
    let summary = folder.json("run crossing.toml --turns 0");
    assert_eq!(summary["encounter"]["id"], "ferry:ferryman");
}

#[test]
fn the_lua_pages_examples_make_one_mod() {
    let folder = Folder::new();
    folder.with_mod("m", "").write("m/scripts/main.lua", blocks("lua", "lua").concat());
    follow(&folder, "shiver mod check m");
}

#[test]
fn the_tutorial_shows_the_files_of_its_example() {
    let file = |path: &str| std::fs::read_to_string(repository(path)).unwrap();
    let (scenarios, data): (Vec<String>, Vec<String>) =
        blocks("tutorial", "toml").into_iter().partition(|block| block.starts_with("mods = "));
    assert_eq!(file("mods/examples/belfry/mod.toml"), data.join("\n"));
    let names = ["chase", "bell", "rope", "loft"];
    assert_eq!(
        scenarios,
        names.map(|name| file(&format!("mods/examples/belfry/tests/{name}.toml")))
    );
    for (language, path) in
        [("lua", "lua/belfry/scripts/main.lua"), ("rust", "belfry/code/src/lib.rs")]
    {
        assert_has(
            &file(&format!("mods/examples/{path}")),
            &[&blocks("tutorial", language).join("\n")],
        );
    }
}

#[test]
fn the_tutorial_can_be_followed_in_lua_with_nothing_on_the_path() {
    let mut folder = Folder::new();
    folder.variables.push(("PATH", ""));
    let (commands, tables, code) =
        (blocks("tutorial", "sh"), blocks("tutorial", "toml"), blocks("tutorial", "lua"));
    follow(&folder, &commands[0]);
    let mut manifest = String::new();
    for (step, name) in ["chase", "bell", "rope", "loft"].iter().enumerate() {
        manifest += &tables[2 * step];
        folder.write("belfry/mod.toml", &manifest);
        folder.write("belfry/scripts/main.lua", code[..=step].concat());
        folder.write(&format!("belfry/tests/{name}.toml"), &tables[2 * step + 1]);
        follow(&folder, &commands[step + 1]);
    }
    assert_eq!(folder.json("run --mod belfry --game belfry --bot brawler")["outcome"], "won");
}

#[test]
fn the_games_page_starts_from_a_short_game_that_can_be_won_and_lost() {
    let folder = Folder::new();
    follow(&folder, &block_with("games", "sh", "--template game"));
    let files =
        [files_in(&folder.path("crypt"), "toml"), files_in(&folder.path("crypt/scripts"), "lua")];
    let lines = |path: &std::path::PathBuf| std::fs::read_to_string(path).unwrap().lines().count();
    assert!(files.concat().iter().map(lines).sum::<usize>() < 200);
    assert_eq!(folder.json("mod check crypt")["problems"], serde_json::json!([]));

    let mut outcomes = String::new();
    for seed in 0..12 {
        let summary =
            folder.json(&format!("run --mod crypt --game crypt --bot brawler --seed {seed}"));
        assert_eq!(summary["faults"], serde_json::json!([]));
        outcomes += &summary["outcome"].to_string();
    }
    assert_has(&outcomes, &["won", "dead"]);
    assert!(!outcomes.contains("playing"));
}

#[test]
fn the_games_page_points_at_files_that_tallow_has() {
    let page = std::fs::read_to_string(repository("docs/games.md")).unwrap();
    let (table, _) = page.split_once("\n## ").unwrap();
    let paths: Vec<&str> = table
        .split('`')
        .filter(|word| word.starts_with("scripts/") || word.starts_with("data/"))
        .collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(repository(&format!("mods/tallow/{path}")).exists(), "{path}");
    }
}

#[test]
fn the_games_pages_data_loads() {
    follow(
        Folder::new().with_mod("m", &block_with("games", "toml", "sidebar")),
        "shiver mod check m",
    );
}

#[test]
fn the_command_line_pages_transcripts() {
    let folder = Folder::new();
    for words in ["--keys ddd", "odds beggar"] {
        check_transcript(&folder, &block_with("cli", "console", words));
    }
}

#[test]
fn the_abi_pages_module_walks_west() {
    let folder = Folder::new();
    folder.with_mod("west", "monster.walker = { glyph = 'w', hp = 1, brain = 'walker' }");
    folder.write("west/mod.wasm", wat::parse_str(block_with("abi", "wat", "(module")).unwrap());
    folder.write("s.toml", "map = '@...w'\nlegend.w = 'west:walker'");
    let summary = folder.json("run s.toml --mod west --turns 2");
    assert_eq!(summary["actors"][0]["x"], 2);
}

/// Runs a block as a shell script, with a copy of `shiver` installed on its path.
#[cfg(unix)]
#[track_caller]
fn script(folder: &Folder, block: &str) -> String {
    let program = folder.path("bin/shiver");
    if !program.exists() {
        // Another process copies it: a file that this one had open for writing could not be run yet.
        std::fs::create_dir(folder.path("bin")).unwrap();
        let mut copy = std::process::Command::new("cp");
        assert!(copy.arg(env!("CARGO_BIN_EXE_shiver")).arg(&program).status().unwrap().success());
    }
    let programs = folder.path("bin").display().to_string();
    let output = std::process::Command::new("bash")
        .args(["-ec", block])
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .env("SHIVER_HOME", folder.path("home"))
        .env("CARGO_BUILD_BUILD_DIR", crate::rig::build_folder())
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{block}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_spreading_a_sweep() {
    let folder = Folder::new();
    let merged = script(&folder, &block_with("testing", "sh", "parallel"));
    assert_eq!(merged, folder.shiver("sim --game classic --turns 50 --seeds 0..12").stdout);
}

#[test]
#[cfg(unix)]
fn capturing_and_a_mods_own_ci() {
    let folder = Folder::new();
    folder.with_mod("wolves", "patch.monster.'lamp:lamplighter'.hp = 999");
    folder.json("run --bot brawler --turns 220 --mod wolves --save bug.journal");
    folder.write("wolves/tests/good.journal", folder.read("bug.journal"));
    let mut printed = String::new();
    for words in ["shiver capture", "--verify", "shiver mod test"] {
        printed += &script(&folder, &block_with("testing", "sh", words));
    }
    assert_has(&printed, &["test good.journal ... ok", "ok. 2 passed; 0 failed"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs the WebAssembly target"]
fn the_modding_guide_from_an_empty_folder() {
    use crate::terminal::tty::Tty;
    let folder = Folder::new().optimising();
    let tested = script(&folder, &block_with("modding", "sh", "mod new"));
    assert!(tested.contains("test result: ok. 1 passed"));

    let watch = block_with("modding", "sh", "--watch");
    let line = watch.strip_prefix("shiver ").unwrap();
    let mut tty = Tty::start_program(&folder, &folder.path("bin/shiver"), line);
    tty.sees("Turn 0").press(".").sees("stalking");
    let code = String::from_utf8(folder.read("ghoul/code/src/lib.rs")).unwrap();
    folder.write("ghoul/code/src/lib.rs", code.replace("turn.think(\"stalking\")", "turn.thnk(1)"));
    tty.sees("The game goes on as it was")
        .sees("no method named `thnk`")
        .press(" .")
        .sees("Turn 2");
    folder.write("ghoul/code/src/lib.rs", code.replace("stalking", "slavering"));
    tty.sees("Reloaded").press("\\").sees("slavering").sees("Turn 2").press("xx").succeeds();

    let listed = script(&folder, &block_with("modding", "sh", "mod install"));
    assert!(listed.lines().last().unwrap().split_whitespace().eq(["ghoul", "0.1.0", "enabled"]));
    Tty::start(&folder, "--new").sees("Turn 0").press("M").sees("[x] ghoul");
}

#[test]
#[cfg(unix)]
fn the_readmes_mod() {
    let folder = Folder::new();
    let page = "../README";
    let commands = block_with(page, "sh", "mod new");
    let (new, watch) = commands.split_once("\nshiver ").unwrap();
    follow(&folder, new);
    folder.write("ghoul/mod.toml", block_with(page, "toml", "[monster.ghoul]"));
    folder.write("ghoul/scripts/main.lua", block_with(page, "lua", "Stalker"));
    crate::terminal::tty::Tty::start(&folder, watch)
        .sees("Turn 0")
        .press("........")
        .sees("ghoul hits");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn verifying_and_many_runs() {
    let folder = Folder::new();
    for name in ["mod.toml", "mod.wasm"] {
        let file = std::fs::read(repository("mods/examples/wolves").join(name)).unwrap();
        folder.write(&format!("wolves/{name}"), &file).write(&format!("wolves-0.1/{name}"), &file);
    }
    folder.json("run --bot brawler --turns 50 --mod wolves --save bug.journal");
    for words in ["replay bug.journal --mod", "--verify", "--against", "--fuel", "worst.journal"] {
        follow(&folder, &block_with("testing", "sh", words).replace("0..1000", "0..1"));
    }

    // `follow` splits a line at its spaces, so those between the quotes are written as `␣`.
    let arena = block_with("testing", "sh", "shiver arena").replace("--rounds 200", "--rounds 2");
    let (before, rest) = arena.split_once('"').unwrap();
    let (sides, after) = rest.split_once('"').unwrap();
    follow(&folder, &format!("{before}{}{after}", sides.replace(' ', "␣")));
}

#[test]
fn the_balance_page() {
    let fewer = block_with("balance", "sh", "shiver sim").replace("0..500", "0..1 --turns 20");
    follow(&Folder::new(), &fewer);
}

#[test]
#[cfg(unix)]
fn serving_and_exporting() {
    let folder = Folder::new();
    let block = block_with("browser", "sh", "shiver serve");
    let (serve, export) = block.split_once('\n').unwrap();
    let serve = serve.split('#').next().unwrap().strip_prefix("shiver ").unwrap();
    crate::terminal::tty::Tty::start(&folder, serve).sees("http://").press("\x03").succeeds();
    folder.json("run --turns 3 --save run.journal");
    follow(&folder, export);
    assert!(folder.path("run.html").exists());
}

#[test]
#[cfg(unix)]
fn the_settings_file() {
    let folder = Folder::new();
    folder.write("home/settings.toml", block_with("playing", "toml", "preset"));
    crate::terminal::tty::Tty::start(&folder, "--seed 1")
        .sees("begin")
        .press("\r")
        .sees("Space explore")
        .sees("F dash");
}
