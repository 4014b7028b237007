//! The schemas of `mod.toml` and of a mod's data files.

use super::builders::{
    add_builtin_stats, add_keys, allow_declared_keys, required_keys, schema_of, table_of,
};
use crate::content::checks::LoadableDef;
use crate::content::defs::{CommonKeys, DisablingKeys, InheritanceKeys, PropertyDef};
use crate::content::dependencies::DependencyKeys;
use crate::content::manifest::{IdentityKeys, PATCH_KEY, ReferenceKeys};
use crate::content::registry::{DefTable, Definitions, VisitTable};
use crate::content::values::Referable;
use schemars::JsonSchema;
use serde_json::{Map, Value, json};

/// The schema of `data/*.toml`.
pub fn data_file_schema() -> Value {
    let mut tables = TableSchemas::default();
    Definitions::default().visit_tables(&mut tables);

    // Definitions and patches have the same keys, so both refer to one schema for each table.
    let mut references = json!({});
    for name in tables.by_name.keys() {
        references[name] = json!({ "$ref": format!("#/definitions/{name}") });
    }
    let mut patches = table_of(references.clone());
    patches["description"] =
        "This changes definitions that already exist, as in `[patch.monster.\"mod:name\"]`.".into();

    let mut file = table_of(references);
    file["properties"][PATCH_KEY] = patches;
    file["definitions"] = tables.by_name.into();
    file
}

/// The schema of `mod.toml`, which can also hold everything that a data file can.
pub fn manifest_schema() -> Value {
    let mut file = data_file_schema();
    add_keys::<IdentityKeys>(&mut file);
    add_keys::<ReferenceKeys>(&mut file);
    add_keys::<DependencyKeys>(&mut file);
    file["required"] = required_keys::<IdentityKeys>();
    file
}

/// Collects the schema of each table that it visits.
#[derive(Default)]
struct TableSchemas {
    by_name: Map<String, Value>,
}

impl<T: LoadableDef + JsonSchema> VisitTable<T> for TableSchemas {
    fn visit(&mut self, _: &mut DefTable<T>) {
        let mut definition = schema_of::<T>();
        add_keys::<CommonKeys>(&mut definition);
        add_keys::<InheritanceKeys>(&mut definition);
        if T::CAN_BE_DISABLED {
            add_keys::<DisablingKeys>(&mut definition);
        }
        if T::TABLE == PropertyDef::TABLE {
            definition["properties"]["holds"]["enum"] = Definitions::TABLES.into();
        }
        if T::TAKES_STAT_KEYS {
            add_builtin_stats(&mut definition);
        }
        allow_declared_keys(&mut definition);

        let table = json!({
            "description": definition["description"],
            "type": "object",
            "additionalProperties": definition,
        });
        self.by_name.insert(T::TABLE.into(), table);
    }
}
