//! How much work a module would be to compile, worked out in one pass as it is validated.
//!
//! Cranelift has no limit of its own, and takes time and memory by the product of a function's
//! values and branches: 8 KB of them can take gigabytes. One unit is about a microsecond.

use wasmtime::wasmparser::{
    FrameKind, FuncValidator, FunctionBody, Operator, OperatorsReader, Payload, Result,
    ValidatorResources,
};

/// For a function, or anything else that gets a piece of machine code to itself.
const ENTRY: u64 = 120;
/// For an instruction that calls out, or that expands to several blocks.
const HEAVY: u64 = 80;
const BRANCH: u64 = 20;

/// The effort for all that a section other than the code declares.
pub fn of_section(payload: &Payload) -> u64 {
    let (count, bytes) = match payload {
        Payload::TypeSection(it) => (it.count(), it.range().len()),
        Payload::ImportSection(it) => (it.count(), 0),
        Payload::ExportSection(it) => (it.count(), 0),
        Payload::GlobalSection(it) => (it.count(), 0),
        Payload::ElementSection(it) => (it.count(), it.range().len()),
        Payload::DataSection(it) => (it.count(), 0),
        _ => (0, 0),
    };
    let count = u64::from(count);
    count * ENTRY + count * count / 1_000 + bytes as u64 * BRANCH
}

/// Validates a function, and returns the effort for it.
pub fn of_function(
    mut validator: FuncValidator<ValidatorResources>,
    body: &FunctionBody,
) -> Result<u64> {
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let mut operators = OperatorsReader::new(reader);
    let (mut effort, mut values) = (ENTRY, u64::from(validator.len_locals()));
    let (mut branches, mut loops, mut tallest) = (1, 0, 0);
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let (taken, given) = operator.operator_arity(&validator).unwrap_or_default();
        let width = u64::from(taken + given);
        let innermost = validator.get_control_frame(0).map(|frame| frame.kind);
        validator.op(offset, &operator)?;
        tallest = tallest.max(u64::from(validator.operand_stack_height()));
        let (own, ways) = match &operator {
            Operator::Loop { .. } => {
                (loops, values) = (loops + 1, values + width);
                (HEAVY, 3)
            }
            Operator::End => {
                loops -= u64::from(innermost == Some(FrameKind::Loop));
                (0, 0)
            }
            Operator::If { .. } | Operator::Br { .. } | Operator::BrIf { .. } => (BRANCH, 1),
            Operator::BrTable { targets } => {
                let ways = 1 + u64::from(targets.len());
                (BRANCH * ways, ways)
            }
            Operator::Call { .. } => (BRANCH, 0),
            Operator::CallIndirect { .. }
            | Operator::MemoryCopy { .. }
            | Operator::MemoryFill { .. }
            | Operator::MemoryInit { .. }
            | Operator::MemoryGrow { .. }
            | Operator::TableGet { .. }
            | Operator::TableSet { .. } => (HEAVY, 2),
            Operator::TableCopy { .. }
            | Operator::TableFill { .. }
            | Operator::TableInit { .. }
            | Operator::TableGrow { .. } => (HEAVY * 4, 8),
            _ => (0, 0),
        };
        // What a block takes and gives is kept in variables of its own.
        if matches!(operator, Operator::End | Operator::If { .. } | Operator::Block { .. }) {
            values += u64::from(given);
        }
        branches += ways;
        effort += own + width.max(1) + ways * (width + loops * (1 + loops / 256));
    }
    operators.finish()?;
    Ok(effort + values + branches * (values + tallest) / 2)
}
