//! Shows where the fuel went, as a table.

use crate::lab::fuel::{FuelReport, PartFuel, share};
use shiver_sdk::Id;
use std::cmp::Reverse;

/// Each mod's and each part's share, with the largest first, and each part's worst call.
pub fn table(report: &FuelReport) -> String {
    if report.is_empty() {
        return "\nNo fuel was burnt, since no mod's code was called.".into();
    }
    let mut mods: Vec<(&str, u64)> = report.by_mod().into_iter().collect();
    mods.sort_by_key(|&(_, fuel)| Reverse(fuel));
    let total = mods.iter().fold(0_u64, |sum, &(_, fuel)| sum.saturating_add(fuel));
    let width = report.parts.keys().map(|part| part.len()).max().unwrap_or(0).max("Fuel".len());

    let mut lines = vec![format!(
        "\n{:width$}    share       calls  worst call  of limit  to replay it",
        "Fuel"
    )];
    for (mod_id, fuel) in mods {
        lines.push(format!("{mod_id:width$}   {:5.1}%", 100.0 * share(fuel, total)));
        let mut parts: Vec<(&Id, &PartFuel)> =
            report.parts.iter().filter(|(part, _)| part.owner() == mod_id).collect();
        parts.sort_by_key(|(_, burnt)| Reverse(burnt.fuel));

        for (part, PartFuel { calls, fuel, worst }) in parts {
            lines.push(format!(
                "  {:width$} {:5.1}% {calls:>11} {:>11} {:8.2}%  seed {}, turn {}, in {}",
                part.name(),
                100.0 * share(*fuel, total),
                worst.fuel,
                100.0 * worst.share_of_limit(),
                worst.seed,
                worst.turn,
                worst.hook,
            ));
        }
    }
    lines.join("\n")
}
