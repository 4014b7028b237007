//! Default values that several tables use. Serde takes a default only as the name of a function.

pub fn yes() -> bool {
    true
}
