//! Estimates how much work a module would be to compile, in one pass as it is validated.
//!
//! Cranelift has no limit of its own. Its time and memory grow with the product of a function's
//! values and branches, so 8 KB of them can take gigabytes. One unit of cost is about a
//! microsecond.

use wasmtime::wasmparser::{
    FrameKind, FuncValidator, FunctionBody, Operator, OperatorsReader, Payload, Result,
    ValidatorResources,
};

/// The cost of a function, or of anything else that gets a piece of machine code to itself.
const ENTRY_COST: u64 = 120;
/// The cost of an instruction that calls out, or that expands to several blocks.
const HEAVY_COST: u64 = 80;
const BRANCH_COST: u64 = 20;

/// The cost of all that a section other than the code declares.
pub fn section_cost(payload: &Payload) -> u64 {
    let entries = u64::from(match payload {
        Payload::TypeSection(section) => section.count(),
        Payload::ImportSection(section) => section.count(),
        Payload::ExportSection(section) => section.count(),
        Payload::GlobalSection(section) => section.count(),
        Payload::ElementSection(section) => section.count(),
        Payload::DataSection(section) => section.count(),
        _ => 0,
    });
    // One entry of these sections can be of any length, so their bytes count too.
    let bytes = match payload {
        Payload::TypeSection(section) => section.range().len(),
        Payload::ElementSection(section) => section.range().len(),
        _ => 0,
    };
    entries * ENTRY_COST + entries * entries / 1_000 + bytes as u64 * BRANCH_COST
}

/// Validates a function, and returns its cost.
pub fn function_cost(
    mut validator: FuncValidator<ValidatorResources>,
    body: &FunctionBody,
) -> Result<u64> {
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let mut operators = OperatorsReader::new(reader);

    let mut cost = ENTRY_COST;
    let mut variables = u64::from(validator.len_locals());
    let mut branches = 1;
    let mut loop_depth = 0;
    let mut tallest_stack = 0;
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        let (inputs, outputs) = operator.operator_arity(&validator).unwrap_or_default();
        let operands = u64::from(inputs + outputs);
        let innermost_block = validator.get_control_frame(0).map(|frame| frame.kind);
        validator.op(offset, &operator)?;
        tallest_stack = tallest_stack.max(u64::from(validator.operand_stack_height()));

        // What a block takes and gives is kept in variables of its own.
        match operator {
            Operator::Loop { .. } => {
                loop_depth += 1;
                variables += operands;
            }
            Operator::If { .. } | Operator::Block { .. } => variables += u64::from(outputs),
            Operator::End => {
                if innermost_block == Some(FrameKind::Loop) {
                    loop_depth -= 1;
                }
                variables += u64::from(outputs);
            }
            _ => {}
        }

        let weight = OperatorWeight::of(&operator);
        let cost_per_branch = operands + loop_depth * (1 + loop_depth / 256);
        branches += weight.branches;
        cost += weight.base_cost + operands.max(1) + weight.branches * cost_per_branch;
    }
    operators.finish()?;
    Ok(cost + variables + branches * (variables + tallest_stack) / 2)
}

/// What an instruction adds to its function, wherever it stands.
struct OperatorWeight {
    base_cost: u64,
    /// How many branches it becomes in the compiler.
    branches: u64,
}

impl OperatorWeight {
    fn of(operator: &Operator) -> Self {
        match operator {
            Operator::Loop { .. } => Self { base_cost: HEAVY_COST, branches: 3 },
            Operator::If { .. } | Operator::Br { .. } | Operator::BrIf { .. } => {
                Self { base_cost: BRANCH_COST, branches: 1 }
            }
            Operator::BrTable { targets } => {
                let branches = 1 + u64::from(targets.len());
                Self { base_cost: BRANCH_COST * branches, branches }
            }
            Operator::Call { .. } => Self { base_cost: BRANCH_COST, branches: 0 },
            Operator::CallIndirect { .. }
            | Operator::MemoryCopy { .. }
            | Operator::MemoryFill { .. }
            | Operator::MemoryInit { .. }
            | Operator::MemoryGrow { .. }
            | Operator::TableGet { .. }
            | Operator::TableSet { .. } => Self { base_cost: HEAVY_COST, branches: 2 },
            Operator::TableCopy { .. }
            | Operator::TableFill { .. }
            | Operator::TableInit { .. }
            | Operator::TableGrow { .. } => Self { base_cost: HEAVY_COST * 4, branches: 8 },
            _ => Self { base_cost: 0, branches: 0 },
        }
    }
}
