//! Works out which fields to add to a stored struct whose type has grown.
//!
//! A new field takes its value from the same place in the default of the whole state. That has no
//! such place for an element of a list, or for what is inside a `None`, and serde cannot reach the
//! `Default` of an inner type. So there a field is left to serde, which may have a default for it,
//! and is made blank only once serde has reported it missing.

use super::error::{CborError, Result};
use super::reader::fields_of;

/// Tells one struct from another, as far as serde describes them.
#[derive(Clone, Copy)]
pub struct StructType {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

impl PartialEq for StructType {
    /// This runs for each element of a list, so it compares addresses. A type that has two of them
    /// only takes more attempts to read.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.fields, other.fields) && std::ptr::eq(self.name, other.name)
    }
}

/// A field that a stored map may lack.
pub struct KnownField<'de> {
    pub name: &'de str,
    /// The CBOR of its default. It is empty for a field that is to be blank.
    pub default: &'de [u8],
    pub is_added_if_absent: bool,
}

/// What the failed attempts to read one piece of state have shown.
#[derive(Default)]
pub struct Growth {
    reports: Vec<Report>,
}

#[derive(PartialEq)]
struct Report {
    /// It is `None` for a type that serde reads as a plain map, as it does under `flatten`.
    owner: Option<StructType>,
    error: CborError,
}

impl Growth {
    /// Takes note of an error from reading `owner`. If it is news about one of that type's fields,
    /// this returns [`CborError::TryAgain`], and otherwise it returns the same error.
    #[cold]
    pub fn learn_from(&mut self, error: CborError, owner: Option<StructType>) -> CborError {
        let (CborError::MissingField(field) | CborError::DuplicateField(field)) = error else {
            return error;
        };
        let is_own_field = owner.is_none_or(|owner| owner.fields.contains(&field));
        let report = Report { owner, error };
        if !is_own_field || self.reports.contains(&report) {
            return error;
        }
        self.reports.push(report);
        CborError::TryAgain
    }

    /// The fields that a map of the type `owner` may lack, last first. `default` is the CBOR at the
    /// map's place in the default of the whole state, and is empty if there is no such place.
    #[inline(never)]
    pub fn known_fields<'de>(
        &self,
        owner: Option<StructType>,
        default: &'de [u8],
    ) -> Result<Vec<KnownField<'de>>> {
        // A plain map may be a collection, which must not regain its default entries.
        let is_struct = owner.is_some();
        let mut known = Vec::new();
        for field in fields_of(default)?.into_iter().rev() {
            let name = field.name;
            known.push(KnownField { name, default: field.value, is_added_if_absent: is_struct });
        }
        for report in self.reports.iter().filter(|report| report.owner == owner) {
            match report.error {
                CborError::MissingField(name) => {
                    match known.iter_mut().find(|field| field.name == name) {
                        Some(field) => field.is_added_if_absent = true,
                        None => {
                            known.push(KnownField {
                                name,
                                default: &[],
                                is_added_if_absent: is_struct,
                            });
                        }
                    }
                }
                // The field is stored under an alias.
                CborError::DuplicateField(name) => known.retain(|field| field.name != name),
                CborError::TryAgain | CborError::Mismatch => {}
            }
        }
        Ok(known)
    }
}
