//! The code that `binding/` derives from the SDK's source, and the names that it uses.
#![allow(clippy::all, unreachable_patterns, unused_variables, reason = "it is generated")]

use crate::call::{Call, Signature, give, give_both, give_result};
use crate::convert::{Converted, FromLua, ToLua, names};
use crate::ffi::State;
use crate::object::{AnyField, Class, Object, ObjectType, from_table, object_conversions};
use crate::parts::{HookInfo, RoleInfo};
use crate::stack::Slot;
use crate::stored::Stored;
use crate::unions::subject_of;
use shiver_sdk::geometry::{self, DistanceMap, Path, Steps};
use shiver_sdk::prelude::*;
use std::any::Any;
use std::ffi::c_int;

type Step = shiver_sdk::Step<Stored>;
type Grid = shiver_sdk::Grid<Value>;

include!(concat!(env!("OUT_DIR"), "/glue.rs"));
