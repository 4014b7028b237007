//! Recordings and a built mod that are never made again, so that every later Shiver must read them.

use crate::rig::{Folder, files_in, repository};

#[test]
fn kept_recordings_replay_to_their_digests_and_go_on() {
    let (folder, kept) = (Folder::new(), files_in(&repository("tests/frozen"), "journal"));
    assert!(kept.len() >= 3);
    for path in kept {
        let digest = std::fs::read_to_string(path.with_extension("digest")).unwrap();
        let replayed = folder.write("a", std::fs::read(&path).unwrap()).json("replay a");
        assert_eq!(replayed["digest"], digest.trim(), "{path:?}");
        let resumed = folder.json("run --save a --turns 1");
        assert!(
            resumed["turn"].as_u64() > replayed["turn"].as_u64()
                || replayed["outcome"] != "playing"
        );
    }
}

#[test]
fn a_kept_module_still_decides_as_it_did() {
    let line = "replay repo:tests/frozen/wolves.journal --verify --mod repo:tests/frozen/wolves";
    let output = Folder::new().shiver(&format!("{line} --json"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!((output.status, report["judged"].as_object().unwrap().len()), (0, 2), "{report}");
}
