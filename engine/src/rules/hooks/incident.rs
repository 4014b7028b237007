//! A call that went wrong, as it is kept until the dispatcher records it.

use crate::world::{Call, Fault};

/// A call that came to nothing.
pub enum Incident {
    /// The hook faulted. The call is kept if it can be made again to check that.
    Faulted { fault: Box<Fault>, call: Option<Box<Call>> },
    /// The hook was not called, because its part is benched.
    Benched(Box<Call>),
}

/// The latest fault among `incidents`.
pub fn last_fault(incidents: &[Incident]) -> Option<&Fault> {
    for incident in incidents.iter().rev() {
        if let Incident::Faulted { fault, .. } = incident {
            return Some(fault);
        }
    }
    None
}
