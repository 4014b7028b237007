//! The manual's examples work as they are written.

use crate::rig::{Folder, files_in, repository};

/// The code blocks in `language` on a page.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
    text.split("```")
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
        .map(String::from)
        .collect()
}

#[track_caller]
fn follow(folder: &Folder, commands: &str) {
    for line in commands.lines() {
        let output = folder.shiver(line.strip_prefix("shiver ").unwrap());
        assert_eq!(output.status, 0, "{line}\n{}", output.stderr);
    }
}

#[test]
fn the_first_mod_and_the_first_scenario() {
    let folder = Folder::new();
    folder
        .write("rats/mod.toml", &blocks("modding", "toml")[0])
        .write("s.toml", &blocks("scenarios", "toml")[0]);
    follow(&folder, "shiver mod check rats\nshiver run s.toml");
}

#[test]
fn the_first_encounter() {
    let folder = Folder::new();
    follow(
        folder.write("ferry/mod.toml", &blocks("encounters", "toml")[0]),
        &blocks("encounters", "sh")[0],
    );
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    for page in files_in(&repository("docs"), "md").into_iter().chain([repository("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target =
                std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ','], "")
            };
            let has_heading =
                target.lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            assert!(anchor.is_empty() || has_heading, "{page:?}: {link}");
        }
    }
}

/// Runs a block as a shell script, with `shiver` on its path.
#[cfg(unix)]
#[track_caller]
fn script(folder: &Folder, block: &str) -> String {
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_shiver")).parent().unwrap().display();
    let output = std::process::Command::new("bash")
        .args(["-ec", block])
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .env("SHIVER_HOME", folder.path("home"))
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
    let (folder, blocks) = (Folder::new(), blocks("testing", "sh"));
    let merged =
        script(&folder, blocks.iter().find(|block| block.starts_with("parallel")).unwrap());
    assert_eq!(merged, folder.shiver("sim --game classic --turns 50 --seeds 0..12").stdout);
}

#[test]
#[cfg(unix)]
fn capturing_and_a_mods_own_ci() {
    let (folder, blocks) = (Folder::new(), blocks("testing", "sh"));
    folder.with_mod("wolves", "patch.monster.'lamp:lamplighter'.hp = 999");
    folder.json("run --bot brawler --turns 220 --mod wolves --save bug.journal");
    folder.write("wolves/recordings/good.journal", folder.read("bug.journal"));
    let printed = script(&folder, &[&*blocks[1], &blocks[2], blocks.last().unwrap()].concat());
    assert!(printed.contains("good.journal: 0 of "));
}
