//! Reads an address in a theme's style sheet as a browser would, to find the file that it names.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// These are escaped in a fragment, so that it can end neither its string nor its style element.
const UNSAFE_IN_FRAGMENT: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'\\').add(b'<').add(b'>').add(b'`');

pub(super) enum ThemeAddress {
    /// It needs no file: it holds its own data, points into the page, or is empty.
    SelfContained,
    File {
        /// If the address leads out of the theme's folder, this is the address as it was written.
        name: String,
        /// It is empty, or starts with `#` and picks a part of the file, such as a view of an SVG.
        fragment: String,
    },
}

impl ThemeAddress {
    /// `folder_name` is the name of the folder that holds the style sheet.
    pub fn parse(address: &str, folder_name: &str) -> Self {
        let address = address.trim_matches(|letter| letter <= ' ').replace(['\t', '\n', '\r'], "");
        let is_data = address.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"));
        if is_data || address.is_empty() || address.starts_with('#') {
            return Self::SelfContained;
        }

        let (location, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
        let (path, _query) = location.split_once('?').unwrap_or((location, ""));
        let fragment = utf8_percent_encode(fragment, UNSAFE_IN_FRAGMENT).to_string();
        let name = file_in_folder(path, folder_name).unwrap_or_else(|| address.clone());
        Self::File { name, fragment }
    }
}

/// The name of the file that `path` leads to from a folder, if that is in the folder or under it.
fn file_in_folder(path: &str, folder_name: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut steps = vec![folder_name.to_owned()];
    for step in path.split(['/', '\\']) {
        match &*percent_decode_str(step).decode_utf8().ok()? {
            "." => {}
            ".." => _ = steps.pop()?,
            name => steps.push(name.into()),
        }
    }
    match steps.as_slice() {
        [folder, inner @ ..] if folder == folder_name && !inner.is_empty() => Some(inner.join("/")),
        _ => None,
    }
}
