//! A module's custom sections: a hash of its sources, which shows a forgotten rebuild, and its
//! debug information, which a pack does without.

use super::Code;
use crate::diagnostic::Diagnostic;
use crate::disk::entries;
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

const NAME: &str = "shiver.code";

/// The files of a mod's code, sorted.
pub(super) fn sources(folder: &Path) -> Vec<PathBuf> {
    fn walk(path: PathBuf, depth: u32, found: &mut Vec<PathBuf>) {
        if path.is_dir() && depth < 16 && !path.ends_with("target") {
            entries(&path).into_iter().flatten().for_each(|inner| walk(inner, depth + 1, found));
        } else if path.is_file()
            && path
                .extension()
                .is_some_and(|it| ["rs", "toml", "c", "h"].iter().any(|known| it == *known))
        {
            found.push(path);
        }
    }
    let mut found = Vec::new();
    walk(folder.join("code"), 0, &mut found);
    found
}

/// The section that stands for the code in `folder` as it is now.
pub(super) fn stamp(folder: &Path) -> Vec<u8> {
    let mut hash = Sha256::new();
    for path in sources(folder) {
        // Git may have changed the line endings on checking out.
        let text = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        hash.update(format!(
            "{} {}\n{text}",
            path.file_name().unwrap_or_default().display(),
            text.len()
        ));
    }
    let content = [&[NAME.len() as u8], NAME.as_bytes(), &hash.finalize()].concat();
    [vec![0, content.len() as u8], content].concat()
}

/// A warning, if `shiver mod build` made the module in `folder` from other code than is there now.
pub fn staleness(folder: &Path) -> Option<Diagnostic> {
    let (path, _) = (folder.join("mod.wasm"), Code::of(folder)?);
    let (module, stamp) = (std::fs::read(&path).ok().filter(|_| path.is_file())?, stamp(folder));
    let (built, head) = (module.get(module.len().checked_sub(stamp.len())?..)?, 3 + NAME.len());
    (built[..head] == stamp[..head] && built != stamp).then(|| {
        Diagnostic::warning(format!("{} is older than its code", path.display()))
            .hint(format!("run `shiver mod build {}`", folder.display()))
    })
}

pub fn needs_building(folder: &Path) -> bool {
    Code::of(folder).is_some() && (!folder.join("mod.wasm").exists() || staleness(folder).is_some())
}

/// `module` without its debug information, which is large and holds its builder's paths.
pub(super) fn stripped(module: &[u8]) -> Option<Vec<u8>> {
    let (header, mut rest) = module.split_at_checked(8)?;
    let mut kept = header.to_vec();
    while let [id, after @ ..] = rest {
        let digits = after.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
        let length = after[..digits]
            .iter()
            .rev()
            .fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let (section, later) = rest.split_at_checked(1 + digits + length)?;
        if *id != 0 || !section.get(2 + digits..).is_some_and(|name| name.starts_with(b".debug_")) {
            kept.extend(section);
        }
        rest = later;
    }
    Some(kept)
}
