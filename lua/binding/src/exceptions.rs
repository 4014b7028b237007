//! Every way in which the binding is not simply what the SDK's source says.

use crate::model::Form;

/// The types whose form does not follow from their declarations.
pub const FORMS: &[(&str, Form)] = &[
    ("Context", Form::Handle),
    ("Turn", Form::Handle),
    ("Omniscient", Form::Handle),
    ("Level", Form::Handle),
    ("Field", Form::Handle),
    ("OldState", Form::Handle),
    ("Dice", Form::Handle),
    ("Verdict", Form::Record),
    ("Pos", Form::Plain("shiver.Pos")),
    ("ActorId", Form::Plain("shiver.ActorId")),
    ("ItemId", Form::Plain("shiver.ItemId")),
    ("GroupId", Form::Plain("shiver.GroupId")),
    ("Id", Form::Plain("string")),
    ("Text", Form::Plain("string")),
    ("Bytes", Form::Plain("string")),
    ("Value", Form::Plain("any")),
    ("Stored", Form::Plain("any")),
    ("Slot", Form::Plain("any")),
    ("Place", Form::Plain("shiver.Pos|shiver.ActorId")),
    (
        "Argument",
        Form::Plain("shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId|number|string"),
    ),
    (
        "Scope",
        Form::Plain(
            "\"mod\"|\"level\"|\"profile\"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId",
        ),
    ),
];

/// What else can be given where one of these types is wanted.
pub const STAND_INS: &[(&str, &str)] = &[
    ("ActorId", "shiver.Actor"),
    ("ItemId", "shiver.Item"),
    ("Subject", "shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId"),
];

/// The functions that Lua does without, each with the reason.
pub const LEFT_OUT: &[(&str, &str)] = &[
    ("Dice::new", "Dice come from the hook."),
    ("Grid::get_mut", "Use `set`."),
    ("Grid::into_values", "Use `values`."),
    ("Text::clipped", "Every text is clipped."),
    ("Value::is_true", "A value is a boolean, a number or a string."),
    ("Value::number", "A value is a boolean, a number or a string."),
    ("Value::text", "A value is a boolean, a number or a string."),
];

/// The type that stands for each type parameter of the class `owner`.
pub fn type_argument(owner: &str) -> &'static str {
    if owner == "Grid" { "Value" } else { "Stored" }
}
