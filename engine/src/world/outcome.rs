//! Whether a run goes on, and how it ended.

/// How a run stands.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// It ended in victory.
    Won,
    /// It ended in the player's death.
    Dead,
}

/// How an outcome is written. This is not a method, because `Outcome` is public and this is not.
pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Playing => "playing",
        Outcome::Won => "won",
        Outcome::Dead => "dead",
    }
}
