//! Writes the sandbox's limits into a module, for a WebAssembly engine that has none of its own.
//!
//! The result burns the fuel that wasmtime would, and checks it in the same places. It traps when the
//! fuel is gone, or when it is asked to grow past a limit, and it makes every NaN the same one. It also
//! exports its globals, so that an instance can be made fresh again. `page/js/guests.js` reads those.

use super::added_exports::export_start_function;
use shiver_engine::sandbox::limits::{MAX_MEMORY_BYTES, MAX_TABLE_ELEMENTS};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, Encode, ExportKind, GlobalType, InstructionSink, RawSection,
    SectionId, ValType,
};
use wasmtime::wasmparser::{FunctionBody, Operator, Parser, Payload, Result, SectionLimited};

const PAGE_BYTES: usize = 64 << 10;
/// wasmtime does not check the fuel at a copy whose length is a constant up to this.
const SMALL_COPY: i32 = 128;
const NAN_32: u32 = 0x7fc0_0000;
const NAN_64: u64 = 0x7ff8_0000_0000_0000;

/// The globals that are added, after the module's own.
#[derive(Clone, Copy)]
enum Added {
    Fuel,
    /// This becomes 1 when the memory is too large, and 2 when the table is.
    Overgrown,
    /// This becomes 1 when the module changes something that cannot be put back, such as its table.
    Altered,
    /// The rest hold an operand for a moment.
    SpareI32,
    SpareF32,
    SpareF64,
    SpareV128,
}

/// `module`, which must have passed `inspect`, with its limits written in and no custom sections.
pub fn metered(module: &[u8]) -> Result<Vec<u8>> {
    let module = export_start_function(module)?;
    let payloads: Vec<Payload> = Parser::new(0).parse_all(&module).collect::<Result<_>>()?;
    let mut own_globals = None;
    let mut resettable = Vec::new();
    for payload in &payloads {
        if let Payload::GlobalSection(globals) = payload {
            own_globals = Some(globals.clone());
            for (global, index) in globals.clone().into_iter().zip(0..) {
                let global_type = global?.ty;
                if global_type.mutable && is_number(global_type.content_type) {
                    resettable.push(index);
                }
            }
        }
    }
    let first_added = own_globals.as_ref().map_or(0, SectionLimited::count);

    let mut meter =
        Meter { first_added, resettable, uses_vectors: false, code: Vec::new(), unpaid: 0 };
    let mut code = CodeSection::new();
    for payload in &payloads {
        if let Payload::CodeSectionEntry(body) = payload {
            code.raw(&meter.function(&module, body)?);
        }
    }

    let mut result = wasm_encoder::Module::new();
    for payload in &payloads {
        match payload {
            Payload::CustomSection(_) | Payload::GlobalSection(_) => {}
            // Every module has exports, and the globals go just before those.
            Payload::ExportSection(exports) => {
                let globals = extended(&module, own_globals.as_ref(), &meter.globals());
                result.section(&RawSection { id: SectionId::Global.into(), data: &globals });
                let exports = extended(&module, Some(exports), &meter.exports());
                result.section(&RawSection { id: SectionId::Export.into(), data: &exports });
            }
            Payload::CodeSectionStart { .. } => {
                result.section(&code);
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    result.section(&RawSection { id, data: &module[range] });
                }
            }
        }
    }
    Ok(result.finish())
}

/// JavaScript can put back a global of such a type.
fn is_number(value_type: wasmtime::wasmparser::ValType) -> bool {
    use wasmtime::wasmparser::ValType::{I32, I64};
    matches!(value_type, I32 | I64)
}

/// The contents of `section`, with `more` entries at its end.
fn extended<T>(module: &[u8], section: Option<&SectionLimited<T>>, more: &[Vec<u8>]) -> Vec<u8> {
    let mut data = Vec::new();
    (section.map_or(0, SectionLimited::count) + more.len() as u32).encode(&mut data);
    if let Some(section) = section {
        data.extend_from_slice(&module[section.original_position()..section.range().end]);
    }
    data.extend(more.concat());
    data
}

struct Meter {
    first_added: u32,
    /// The module's own globals that can change, and can be put back.
    resettable: Vec<u32>,
    uses_vectors: bool,
    /// The function that is being written.
    code: Vec<u8>,
    /// The fuel of the instructions that have been written since the last payment.
    unpaid: i64,
}

impl Meter {
    fn index(&self, global: Added) -> u32 {
        self.first_added + global as u32
    }

    /// These are in the order of [`Added`].
    fn globals(&self) -> Vec<Vec<u8>> {
        let mut globals = vec![(ValType::I64, ConstExpr::i64_const(0))];
        globals.extend([0; 3].map(|zero| (ValType::I32, ConstExpr::i32_const(zero))));
        globals.push((ValType::F32, ConstExpr::f32_const(0.0.into())));
        globals.push((ValType::F64, ConstExpr::f64_const(0.0.into())));
        // A browser that has no vectors can still run a module that uses none.
        if self.uses_vectors {
            globals.push((ValType::V128, ConstExpr::v128_const(0)));
        }
        let mut entries = Vec::new();
        for (val_type, value) in globals {
            let mut entry = Vec::new();
            GlobalType { val_type, mutable: true, shared: false }.encode(&mut entry);
            value.encode(&mut entry);
            entries.push(entry);
        }
        entries
    }

    fn exports(&self) -> Vec<Vec<u8>> {
        let mut globals = vec![
            ("fuel".to_owned(), self.index(Added::Fuel)),
            ("overgrown".to_owned(), self.index(Added::Overgrown)),
            ("altered".to_owned(), self.index(Added::Altered)),
        ];
        globals.extend(self.resettable.iter().map(|&index| (format!("global {index}"), index)));
        let mut entries = Vec::new();
        for (name, index) in globals {
            let mut entry = Vec::new();
            format!("\0{name}").encode(&mut entry);
            ExportKind::Global.encode(&mut entry);
            index.encode(&mut entry);
            entries.push(entry);
        }
        entries
    }

    fn function(&mut self, module: &[u8], body: &FunctionBody) -> Result<Vec<u8>> {
        let mut operators = body.get_operators_reader()?;
        self.code = module[body.range().start..operators.original_position()].to_vec();
        // Even an empty function costs something.
        self.unpaid = 1;
        self.check_fuel();

        let mut last_constant = None;
        while !operators.eof() {
            let (operator, start) = operators.read_with_offset()?;
            self.before(&operator, last_constant);
            self.code.extend_from_slice(&module[start..operators.original_position()]);
            self.after(&operator);
            last_constant =
                if let Operator::I32Const { value } = operator { Some(value) } else { None };
        }
        Ok(std::mem::take(&mut self.code))
    }

    /// `last_constant` is the operand on top of the stack, if the instruction before made that.
    fn before(&mut self, operator: &Operator, last_constant: Option<i32>) {
        use Operator::*;

        if !matches!(
            operator,
            Nop | Drop | Block { .. } | Loop { .. } | Unreachable | Return | Else | End
        ) {
            self.unpaid += 1;
        }
        match operator {
            Unreachable
            | Return
            | Call { .. }
            | CallIndirect { .. }
            | Loop { .. }
            | If { .. }
            | Br { .. }
            | BrIf { .. }
            | BrTable { .. }
            | Else
            | End => self.pay(),
            MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. } => {
                self.pay_for_length(last_constant)
            }
            MemoryGrow { .. } => self.check_growth(None),
            TableGrow { table } => {
                self.check_growth(Some(*table));
                self.pay_for_length(last_constant);
                self.set(Added::Altered, 1);
            }
            TableCopy { .. } | TableFill { .. } | TableInit { .. } => {
                self.pay_for_length(last_constant);
                self.set(Added::Altered, 1);
            }
            TableSet { .. } | DataDrop { .. } | ElemDrop { .. } => self.set(Added::Altered, 1),
            GlobalSet { global_index } if self.resettable.binary_search(global_index).is_err() => {
                self.set(Added::Altered, 1);
            }
            _ => {}
        }
    }

    /// Which NaN an instruction gives differs between processors, so each is replaced by the usual one.
    fn after(&mut self, operator: &Operator) {
        use Operator::*;

        match operator {
            Loop { .. } => self.check_fuel(),
            F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max | F32Sqrt | F32Ceil | F32Floor
            | F32Trunc | F32Nearest | F32DemoteF64 => {
                let spare = self.index(Added::SpareF32);
                let mut code = self.sink();
                code.global_set(spare).global_get(spare).f32_const(f32::from_bits(NAN_32).into());
                code.global_get(spare).global_get(spare).f32_eq().select();
            }
            F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max | F64Sqrt | F64Ceil | F64Floor
            | F64Trunc | F64Nearest | F64PromoteF32 => {
                let spare = self.index(Added::SpareF64);
                let mut code = self.sink();
                code.global_set(spare).global_get(spare).f64_const(f64::from_bits(NAN_64).into());
                code.global_get(spare).global_get(spare).f64_eq().select();
            }
            F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Min | F32x4Max | F32x4Sqrt
            | F32x4Ceil | F32x4Floor | F32x4Trunc | F32x4Nearest | F32x4DemoteF64x2Zero => {
                self.uses_vectors = true;
                let spare = self.index(Added::SpareV128);
                let mut code = self.sink();
                code.global_set(spare).global_get(spare).i32_const(NAN_32 as i32).i32x4_splat();
                code.global_get(spare).global_get(spare).f32x4_eq().v128_bitselect();
            }
            F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Min | F64x2Max | F64x2Sqrt
            | F64x2Ceil | F64x2Floor | F64x2Trunc | F64x2Nearest | F64x2PromoteLowF32x4 => {
                self.uses_vectors = true;
                let spare = self.index(Added::SpareV128);
                let mut code = self.sink();
                code.global_set(spare).global_get(spare).i64_const(NAN_64 as i64).i64x2_splat();
                code.global_get(spare).global_get(spare).f64x2_eq().v128_bitselect();
            }
            _ => {}
        }
    }

    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    fn set(&mut self, global: Added, value: i32) {
        let index = self.index(global);
        self.sink().i32_const(value).global_set(index);
    }

    fn pay(&mut self) {
        let fuel = self.index(Added::Fuel);
        let cost = std::mem::take(&mut self.unpaid);
        if cost > 0 {
            self.sink().global_get(fuel).i64_const(cost).i64_sub().global_set(fuel);
        }
    }

    fn check_fuel(&mut self) {
        self.pay();
        let fuel = self.index(Added::Fuel);
        self.sink()
            .global_get(fuel)
            .i64_const(0)
            .i64_le_s()
            .if_(BlockType::Empty)
            .unreachable()
            .end();
    }

    /// Pays one for each byte or element, whose count is on top of the stack.
    fn pay_for_length(&mut self, constant: Option<i32>) {
        if let Some(length @ 0..=SMALL_COPY) = constant {
            self.unpaid += i64::from(length);
            return;
        }
        let fuel = self.index(Added::Fuel);
        let spare = self.index(Added::SpareI32);
        let mut code = self.sink();
        code.global_set(spare).global_get(spare);
        code.global_get(fuel).global_get(spare).i64_extend_i32_u().i64_sub().global_set(fuel);
        self.check_fuel();
    }

    /// Traps if `table`, or else the memory, would be over its limit once it had grown by the count on
    /// top of the stack.
    fn check_growth(&mut self, table: Option<u32>) {
        let spare = self.index(Added::SpareI32);
        let mut code = self.sink();
        code.global_set(spare).global_get(spare).global_get(spare).i64_extend_i32_u();
        let (limit, reason) = match table {
            None => {
                code.memory_size(0);
                (MAX_MEMORY_BYTES / PAGE_BYTES, 1)
            }
            Some(table) => {
                code.table_size(table);
                (MAX_TABLE_ELEMENTS, 2)
            }
        };
        code.i64_extend_i32_u().i64_add().i64_const(limit as i64).i64_gt_u().if_(BlockType::Empty);
        self.set(Added::Overgrown, reason);
        self.sink().unreachable().end();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasmtime::{Config, Engine, Linker, Module, Store, Val};

    const FUEL: u64 = 50_000_000;

    struct Outcome {
        result: Option<i64>,
        fuel_burnt: i64,
        overgrown: i32,
    }

    /// Calls `export`, with its fuel counted by wasmtime or else by the module itself.
    fn run(module: &[u8], export: &str, is_metered: bool) -> Outcome {
        let mut config = Config::new();
        config.consume_fuel(!is_metered).cranelift_nan_canonicalization(!is_metered);
        let engine = Engine::new(&config).unwrap();
        let bytes = if is_metered { metered(module).unwrap() } else { module.to_vec() };
        let module = Module::new(&engine, bytes).unwrap();
        let mut linker = Linker::new(&engine);
        linker.define_unknown_imports_as_traps(&module).unwrap();
        let mut store = Store::new(&engine, ());
        _ = store.set_fuel(u64::MAX);
        let instance = linker.instantiate(&mut store, &module).unwrap();
        let [fuel, overgrown] =
            ["\0fuel", "\0overgrown"].map(|name| instance.get_global(&mut store, name));
        match fuel {
            Some(fuel) => fuel.set(&mut store, Val::I64(FUEL as i64)).unwrap(),
            None => store.set_fuel(FUEL).unwrap(),
        }
        let function = instance.get_typed_func::<(u32, u32), i64>(&mut store, export).unwrap();
        let result = function.call(&mut store, (300, 0)).ok();
        let left = fuel
            .map_or(store.get_fuel().unwrap_or(0) as i64, |fuel| fuel.get(&mut store).unwrap_i64());
        let overgrown = overgrown.map_or(0, |global| global.get(&mut store).unwrap_i32());
        Outcome { result, fuel_burnt: FUEL as i64 - left, overgrown }
    }

    fn module_of(body: &str) -> Vec<u8> {
        wat::parse_str(format!(
            r#"(module (memory 1) (table 1 funcref) (func $nothing)
                (func (export "f") (param $n i32) (param i32) (result i64) {body}))"#
        ))
        .unwrap()
    }

    #[test]
    fn a_module_burns_what_it_does_under_wasmtime_and_gives_the_same() {
        let bodies = [
            "(loop $again (call $nothing) (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1))))) (i64.const 7)",
            "(block $a (block $b (br_table $a $b (local.get $n))) (nop) (return (i64.const 1))) (i64.const 2)",
            "(if (result i64) (local.get 1) (then (unreachable)) (else (i64.const 3)))",
            "(memory.fill (i32.const 0) (i32.const 1) (local.get $n)) (memory.copy (i32.const 0) (i32.const 9) (i32.const 16)) (i64.const 0)",
            "(drop (memory.grow (i32.const 2))) (i64.extend_i32_u (table.grow (ref.null func) (local.get $n)))",
            "(i64.reinterpret_f64 (f64.sqrt (f64.neg (f64.convert_i32_u (local.get $n)))))",
            "(i64x2.extract_lane 1 (f32x4.sqrt (f32x4.splat (f32.neg (f32.convert_i32_u (local.get $n))))))",
        ];
        let mut cases: Vec<_> = bodies.iter().map(|body| (module_of(body), "f")).collect();
        cases.push((include_bytes!("../../../mods/classic/mod.wasm").to_vec(), "shiver_describe"));
        for (index, (module, export)) in cases.iter().enumerate() {
            let [native, own] = [false, true].map(|is_metered| run(module, export, is_metered));
            assert!(native.result.is_some() && native.fuel_burnt > 0, "case {index}");
            assert_eq!(
                (own.result, own.fuel_burnt),
                (native.result, native.fuel_burnt),
                "case {index}"
            );
        }
    }

    #[test]
    fn each_limit_stops_it_and_says_which_it_was() {
        let endless = run(&module_of("(loop $again (br $again)) (i64.const 0)"), "f", true);
        assert_eq!((endless.result, endless.fuel_burnt), (None, FUEL as i64));

        let grow = |what: &str, by: usize| {
            let body = format!("(i64.extend_i32_u ({what} (i32.const {by})))");
            run(&module_of(&body), "f", true).overgrown
        };
        assert_eq!([grow("memory.grow", 1023), grow("memory.grow", 1024)], [0, 1]);
        let table = "table.grow (ref.null func)";
        assert_eq!([grow(table, MAX_TABLE_ELEMENTS - 1), grow(table, MAX_TABLE_ELEMENTS)], [0, 2]);
    }
}
