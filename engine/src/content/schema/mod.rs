//! JSON Schemas, with which editors complete and check the keys of a mod's files.
//!
//! They are derived from the types that the loader reads, and each field's doc comment becomes its
//! key's description. They check keys and types. Names, limits and expressions are left to the
//! loader.

mod builders;
mod mod_files;
#[cfg(test)]
mod tests;
mod value_types;

pub use builders::{
    add_builtin_stats, add_keys, allow_declared_keys, list_of, schema_of, table_of,
};
pub use mod_files::{data_file_schema, manifest_schema};
