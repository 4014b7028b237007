//! Wording that several menus share.

pub fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_ascii_uppercase() + rest
}
