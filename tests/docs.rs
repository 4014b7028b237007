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
