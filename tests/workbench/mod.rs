//! `shiver mod`, and `--native`.

mod archives;
#[cfg(unix)]
mod building;
mod installing;
mod left_out;
mod manifests;
mod mistakes;
mod native;
mod schemas;
mod sharing;
mod templates;
mod unused_data;
#[cfg(unix)]
mod watching;

use crate::rig::Folder;
use std::io::{Cursor, Write};

const RAT: &str = "monster.rat = { glyph = 'r', hp = 3, brain = 'core:hunter' }";

fn versioned(id: &str, version: &str, data: &str) -> String {
    format!("id = '{id}'\nversion = '{version}'\n{data}")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The id, the version and the state of each installed mod.
fn installed(folder: &Folder) -> Vec<String> {
    let mut lines = Vec::new();
    for row in folder.json("mod list").as_array().unwrap() {
        if !row["path"].is_null() {
            assert_eq!(row["enabled"], row["state"] != "disabled");
            lines.push(
                format!("{} {} {}", row["id"], row["version"], row["state"]).replace('"', ""),
            );
        }
    }
    lines
}
