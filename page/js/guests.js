// Runs mods' modules for the engine, as `src/runtime.rs` asks. A module is given the sandbox's
// functions and nothing else, so it can reach nothing of the page.

/** The engine knows each import by its index here. */
const IMPORTS = ["query", "answer", "log", "panic", "read_script"];
/** How a call can end, as in `src/runtime.rs`. */
const ENDED = { well: 0, byImport: 1, fuel: 2, memory: 3, table: 4, stack: 5, trap: 6 };
const PAGE_BYTES = 65536;
/** A module's own stack has run out if its pointer is no higher than this. */
const LOWEST_STACK_POINTER = 128;
/** Passing all of these to a function takes as much of the stack as answering an import may. */
const STACK_RESERVE = new Array(12_000).fill(0);
/** This is thrown through a module to end its call. */
const ABORT = Symbol("abort");

/**
 * @typedef {object} CompiledModule
 * @property {WebAssembly.Module} module
 * @property {string[]} exports
 * @property {Guest[]} spares Instances that are not in use.
 * @property {Uint8Array | null} freshMemory What an instance's memory starts as.
 */

/** One instance of a module that `metering.rs` has written. */
class Guest {
  /**
   * @param {CompiledModule} compiled
   * @param {WebAssembly.Imports} imports
   */
  constructor(compiled, imports) {
    this.compiled = compiled;
    /** @type {Record<string, any>} */
    this.exports = new WebAssembly.Instance(compiled.module, imports).exports;
    const names = compiled.exports.filter((name) => name.startsWith("\0global "));
    this.freshGlobals = new Map(names.map((name) => [name, this.exports[name].value]));
    compiled.freshMemory ??= this.bytes().slice();
  }

  bytes() {
    return new Uint8Array(this.exports.memory.buffer);
  }

  /** Whether `reset` would make it just like a new instance. */
  canBeReset() {
    const hasGrown = this.bytes().length !== this.compiled.freshMemory?.length;
    return !hasGrown && this.exports["\0altered"].value === 0;
  }

  /** A browser frees an instance's memory only when it collects garbage, so one is used again. */
  reset() {
    this.bytes().set(this.compiled.freshMemory ?? []);
    for (const [name, value] of this.freshGlobals) this.exports[name].value = value;
    this.exports["\0overgrown"].value = 0;
  }

  /**
   * Tells from the module's own globals why `error` has ended its call.
   * @param {unknown} error
   */
  endingOf(error) {
    if (error === ABORT) return ENDED.byImport;
    // Browsers differ in what they throw when their stack is full, but it is never a trap.
    if (!(error instanceof WebAssembly.RuntimeError)) return ENDED.stack;
    const overgrown = this.exports["\0overgrown"].value;
    if (overgrown !== 0) return overgrown === 1 ? ENDED.memory : ENDED.table;
    if (this.exports["\0fuel"].value <= 0n) return ENDED.fuel;
    const hasStack = this.freshGlobals.get("\0global 0") > LOWEST_STACK_POINTER;
    const isStackFull = hasStack && this.exports["\0global 0"].value <= LOWEST_STACK_POINTER;
    return isStackFull ? ENDED.stack : ENDED.trap;
  }
}

/**
 * The functions that the engine imports from `guests`.
 * @param {() => Record<string, any>} engine Gives the engine's exports.
 */
export function guestFunctions(engine) {
  /** @type {CompiledModule[]} */
  const modules = [];
  /** @type {Map<number, Guest>} */
  const guests = new Map();
  let lastNumber = 0;
  let lastError = "";
  /** @type {unknown} An error of the engine's own, which is no mod's fault. */
  let engineError = null;

  const decoder = new TextDecoder();
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const engineBytes = (at, length) => new Uint8Array(engine().memory.buffer, at >>> 0, length);
  /** @param {number} number */
  const guestAt = (number) => /** @type {Guest} */ (guests.get(number));

  /** @type {Record<string, (...words: number[]) => number>} */
  const shiver = {};
  for (const [index, name] of IMPORTS.entries()) {
    shiver[name] = (a, b, c, d, e) => {
      // If the stack is nearly full, it must overflow here and not in the middle of the engine.
      if (name === "query") Reflect.apply(Number, null, STACK_RESERVE);
      let result = -1;
      try {
        result = engine().serve_import(index, a, b, c, d, e);
      } catch (error) {
        engineError = error;
      }
      if (result < 0) throw ABORT;
      return result;
    };
  }

  /**
   * Returns what `work` does, or 0 if the browser refuses it.
   * @param {() => number} work
   */
  function orZero(work) {
    try {
      return work();
    } catch (error) {
      lastError = String(error);
      return 0;
    }
  }

  /** @type {Record<string, (...numbers: any[]) => unknown>} */
  const functions = {
    compile: (at, length) =>
      orZero(() => {
        const module = new WebAssembly.Module(engineBytes(at, length));
        const exports = WebAssembly.Module.exports(module).map((entry) => entry.name);
        return modules.push({ module, exports, spares: [], freshMemory: null });
      }),

    has_export: (module, at, length) =>
      modules[module - 1].exports.includes(decoder.decode(engineBytes(at, length))),

    instantiate: (module) =>
      orZero(() => {
        const compiled = modules[module - 1];
        const spare = compiled.spares.pop();
        spare?.reset();
        lastNumber = (lastNumber % 0x7fffffff) + 1;
        guests.set(lastNumber, spare ?? new Guest(compiled, { shiver }));
        return lastNumber;
      }),

    release(number) {
      const guest = guestAt(number);
      guests.delete(number);
      if (guest.canBeReset()) guest.compiled.spares.push(guest);
    },

    call(number, nameAt, nameLength, a, b, resultAt) {
      const guest = guestAt(number);
      try {
        const result = guest.exports[decoder.decode(engineBytes(nameAt, nameLength))](a, b) ?? 0;
        new DataView(engine().memory.buffer).setBigInt64(resultAt >>> 0, BigInt(result), true);
        return ENDED.well;
      } catch (error) {
        if (engineError) throw engineError;
        lastError = error instanceof Error ? error.message : "";
        return guest.endingOf(error);
      }
    },

    last_error: (at, room) =>
      new TextEncoder().encodeInto(lastError, engineBytes(at, room)).written,
    get_fuel: (number) => guestAt(number).exports["\0fuel"].value,
    set_fuel: (number, fuel) => (guestAt(number).exports["\0fuel"].value = fuel),
    memory_size: (number) => guestAt(number).exports.memory.buffer.byteLength,

    grow_memory: (number, size) =>
      orZero(() => {
        const { memory } = guestAt(number).exports;
        const missing = size - memory.buffer.byteLength;
        if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
        return 1;
      }),

    read_memory(number, from, to, length) {
      engineBytes(to, length).set(
        new Uint8Array(guestAt(number).exports.memory.buffer, from, length),
      );
    },

    write_memory: (number, to, from, length) =>
      guestAt(number).bytes().set(engineBytes(from, length), to),
  };
  return functions;
}
