//! Reads the `--player` flag, which describes a made-up player.

use crate::content::expr::{ExpressionParser, FormulaOp, Variable};
use crate::content::{BuiltinStat, Definitions, KnownIds};
use crate::diagnostic::Diagnostic;
use crate::disk::names_for_users;
use crate::rules::Opening;
use shiver_sdk::Id;

const MAX_DEPTH: i32 = 10_000;
const MAX_ITEMS_OF_A_KIND: i32 = 26;
const MAX_TIMES_MET: i32 = 1000;

/// The player that a flag such as `gold=0,has(tonic)=2` describes. Each name in it is one that an
/// expression can read.
pub fn parse_player_flag(flag: &str, defs: &Definitions) -> Result<Opening, Diagnostic> {
    let names = names_for_users(defs);
    let mut opening = Opening::default();
    for assignment in flag.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        if let Err(problem) = apply_assignment(assignment, &mut opening, defs, &names) {
            let message = format!("--player {assignment}: {}", problem.message());
            return Err(Diagnostic::error(message).hint(problem.hint_text()));
        }
    }
    Ok(opening)
}

/// Applies one `name=value` to `opening`.
fn apply_assignment(
    assignment: &str,
    opening: &mut Opening,
    defs: &Definitions,
    names: &KnownIds,
) -> Result<(), Diagnostic> {
    let Some((name, value)) = assignment.split_once('=') else {
        return Err(malformed("there is no value"));
    };
    let Ok(value) = value.trim().parse::<i32>() else {
        return Err(malformed("the value is not a whole number"));
    };
    let expression = ExpressionParser::new(name).expression().map_err(|error| error.problem)?;

    match expression.ops() {
        [FormulaOp::Read(Variable::Stat(stat))] => {
            let stat = names.resolve("stat", "", stat)?;
            check_stat_range(&stat, value, defs)?;
            opening.stats.push((stat, value));
        }
        [FormulaOp::Read(Variable::Depth)] => {
            check_range(value, 0, MAX_DEPTH)?;
            opening.depth = value;
        }
        [FormulaOp::Read(Variable::Has(item))] => {
            let item = names.resolve("item", "", item)?;
            opening.items.extend(copies(item, value, MAX_ITEMS_OF_A_KIND)?);
        }
        [FormulaOp::Read(Variable::Status(status))] => {
            let status = names.resolve("status", "", status)?;
            opening.statuses.extend(copies(status, value, 1)?);
        }
        [FormulaOp::Read(Variable::Met(encounter))] => {
            let encounter = names.resolve("encounter", "", encounter)?;
            opening.met.extend(copies(encounter, value, MAX_TIMES_MET)?);
        }
        [FormulaOp::Read(Variable::Flag(flag))] => {
            if flag.owner().is_empty() {
                return Err(malformed("the flag needs its mod's name"));
            }
            opening.flags.push((flag.clone(), value));
        }
        _ => return Err(malformed("this cannot be given a value")),
    }
    Ok(())
}

fn copies(id: Id, count: i32, max_count: i32) -> Result<Vec<Id>, Diagnostic> {
    check_range(count, 0, max_count)?;
    Ok(vec![id; count as usize])
}

fn check_stat_range(stat: &Id, value: i32, defs: &Definitions) -> Result<(), Diagnostic> {
    let Some(def) = defs.stat(stat) else { return check_range(value, 0, 0) };
    let min = if **stat == *BuiltinStat::Hp.name() { 0 } else { def.min.0 };
    check_range(value, min, def.max.0)
}

fn check_range(value: i32, min: i32, max: i32) -> Result<(), Diagnostic> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(Diagnostic::error("it is out of range").hint(format!("the limits are {min} and {max}")))
}

fn malformed(why: &str) -> Diagnostic {
    Diagnostic::error(why).hint("write it like `gold=0,depth=2,has(tonic)=1`")
}
