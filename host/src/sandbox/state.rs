//! The data that the host keeps in the wasmtime store of each instance.

use super::limits::GrowthLimiter;
use crate::content::Scripts;
use crate::rules::QueryHandler;
use shiver_sdk::Text;
use std::ptr::NonNull;
use std::sync::Arc;
use wasmtime::Memory;

/// What the imported functions need in order to serve one guest.
#[derive(Default)]
pub struct GuestState {
    /// The guest's memory. It is `None` until the start function has returned.
    pub memory: Option<Memory>,
    /// Set by `Guest::call`, and only while a hook runs. It is a pointer because a store's data
    /// cannot borrow.
    pub queries: Option<NonNull<dyn QueryHandler>>,
    pub logs: Vec<Text>,
    pub limiter: GrowthLimiter,
    /// The encoded answer to the last query, which the guest fetches with the import `answer`.
    pub answer: Vec<u8>,
    /// What the Lua interpreter can read, while it loads a mod.
    pub scripts: Option<Arc<Scripts>>,
}
