//! JSON Schemas, for editors to complete and check keys with. A test holds their keys to those that
//! the loader takes; names, limits and expressions are left to `mod check`.

use crate::content::BuiltinStat;
use serde_json::{Map, Value, json};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Schema {
    Mod,
    Data,
    Scenario,
}

/// Each table's keys, as `key:type`. A type is a shape's name, `a|b`, `[type]` or `{type}`; with
/// none, it is a string.
const TABLES: [(&str, &str); 22] = [
    ("property", "default:any"),
    ("setting", "default:any min:int max:int choices:[str]"),
    ("stat", "min:int max:int default:int limit"),
    ("movement", ""),
    ("slot", ""),
    ("damage", "resisted_by"),
    ("faction", "allies:[str] neutral:[str]"),
    (
        "tile",
        "glyph color background walkable:bool opaque:bool diggable:bool hazard:bool cost:int costs:{int} opens_to closes_to digs_to stairs:down|up encounter behaviours:[str]",
    ),
    ("field", "glyph color opaque_at:int glow:int hazard:bool behaviours:[str]"),
    (
        "ability",
        "target:none|cell|actor|direction range:int shape:cell|bolt|beam|burst|cone radius:int cost:{int} cooldown:int behaviours:[str]",
    ),
    (
        "status",
        "color perk:bool helpless:bool modifiers:{int} scale:{int} moves:[str] abilities:[str] behaviours:[str]",
    ),
    (
        "item",
        "glyph color slot modifiers:{int} scale:{int} moves:[str] abilities:[str] damage verb ability consumed:bool thrown:int range:int splash:int gather:bool behaviours:[str]",
    ),
    (
        "monster",
        "glyph brain color stats:{int} faction moves:[str] damage encounter asleep:bool hidden:bool corpse:bool items:[str] equipped:[str] abilities:[str] behaviours:[str]",
    ),
    ("wrapper", "brain kinds:[str] tagged:[str]"),
    ("meter", "stat color games:[str]"),
    ("command", "ability key games:[str]"),
    (
        "encounter",
        "prereq once:bool cooldown:int weight:any code text options:[option] steps:{step}",
    ),
    ("pool", "encounters:[str]"),
    ("spawns", "entries:[entry]"),
    ("vault", "map legend:{mark}"),
    (
        "level",
        "depth:int arrival light shade map legend:{mark} generator width:int height:int fill decorators:[str] vaults:[chance] spawns:[count]",
    ),
    (
        "game",
        "player ground levels:[str] legend:{mark} diagonals:bool dice:int stats:{int} encounters:[rate] fallback corpse first:player|monsters brain clock blows:blows cover scroll intro ending death:end|restart behaviours:[str]",
    ),
];
const SHAPES: [(&str, &str); 10] = [
    ("blows", "miss block low high critical"),
    ("option", "id text prereq unavailable results:[result]"),
    ("result", "text effect weight:any next lethal:bool"),
    ("step", "text options:[option]"),
    ("entry", "monster item tile leader depth:range weight:int group:range asleep:int"),
    ("chance", "vault chance:int"),
    ("count", "table count:range"),
    ("rate", "pool every:int once:bool"),
    (
        "mark",
        "tile monster item asleep:bool hidden:bool faction brain group:int hp:int items:[str]",
    ),
    (
        "expect",
        "at:int by:int always:bool never:bool actor id:int count:range position:[int] distance:range hp:range stats:{range} status carries equipped faction asleep:bool action thought cell:[int] tile item field message encounter option met:{range} level outcome:playing|won|dead faults:range flags:{range}",
    ),
];
const COMMON: &str = "name description hint tags:[str] extends template:bool";
const MANIFEST: &str = "id version state_version:int name description needs:{str} optional:{str} behaviours:[str] default_game scenario_game arena_game";
const SCENARIO: &str = "seed:any seeds turns:int keys choices:[str] depth:int flags:{int} game mods:[str] map from repeat:bool turn:int encounter legend:{mark} settings:{any} expect:[expect]";

fn type_of(name: &str) -> Value {
    let inside = name.get(1..name.len().saturating_sub(1)).unwrap_or_default();
    match (name, SHAPES.iter().find(|(shape, _)| *shape == name)) {
        ("str", _) => json!({ "type": "string" }),
        ("int", _) => json!({ "type": "integer" }),
        ("bool", _) => json!({ "type": "boolean" }),
        ("any", _) => json!({ "type": ["string", "integer", "boolean"] }),
        ("range", _) => {
            json!({ "type": ["integer", "array"], "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 })
        }
        ("mark", Some((_, keys))) => json!({ "anyOf": [type_of("str"), object(keys, false)] }),
        (_, Some((_, keys))) => object(keys, false),
        _ if name.starts_with('[') => {
            let list = json!({ "type": "array", "items": type_of(inside) });
            json!({ "anyOf": [list, { "type": "object", "properties": { "append": list }, "additionalProperties": false }] })
        }
        _ if name.starts_with('{') => {
            json!({ "type": "object", "additionalProperties": type_of(inside) })
        }
        _ => json!({ "enum": name.split('|').collect::<Vec<_>>() }),
    }
}

/// A table of `keys`. One that `is_open` also takes the stats and properties that mods declare.
fn object(keys: &str, is_open: bool) -> Value {
    let each = keys.split_whitespace().map(|key| key.split_once(':').unwrap_or((key, "str")));
    let properties: Map<String, Value> =
        each.map(|(key, kind)| (key.into(), type_of(kind))).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": if is_open { type_of("any") } else { json!(false) } })
}

impl Schema {
    pub const ALL: [Self; 3] = [Self::Mod, Self::Data, Self::Scenario];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mod => "mod",
            Self::Data => "data",
            Self::Scenario => "scenario",
        }
    }

    pub fn json(self) -> Value {
        let stats: String =
            BuiltinStat::ALL.iter().map(|stat| format!(" {}:int", stat.name())).collect();
        let mut schema = object([MANIFEST, "", SCENARIO][self as usize], false);
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(format!("A Shiver {} file", self.name()));
        if self == Self::Scenario {
            schema["properties"]["player"] =
                object(&format!("items:[str] equipped:[str] statuses:[str]{stats}"), true);
            return schema;
        }
        schema["properties"]["patch"] = object("", false);
        for (table, keys) in TABLES {
            let keys = format!("{COMMON} {keys}{}", if table == "monster" { &stats } else { "" });
            schema["definitions"][table] =
                json!({ "type": "object", "additionalProperties": object(&keys, true) });
            let link = json!({ "$ref": format!("#/definitions/{table}") });
            schema["properties"]["patch"]["properties"][table] = link.clone();
            schema["properties"][table] = link;
        }
        if self == Self::Mod {
            schema["required"] = json!(["id", "version"]);
        }
        schema
    }
}
