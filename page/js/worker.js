// Runs the engine in a worker. Each request is answered by one message, with all that came of it.

import { guestFunctions } from "./guests.js";

/**
 * @typedef {object} Startup The first message from the page.
 * @property {string} engine The engine's module, compressed and in base64.
 * @property {string} bundle The mods, in the same form.
 * @property {{ path: string, modified: number, bytes: Uint8Array }[]} files
 * @property {string | null} seed
 */

/** @typedef {{ json: string, bytes: Uint8Array<ArrayBuffer> }} Answer */

/** @type {Record<string, any>} */
let engine = {};
/** @type {Answer[]} */
let answers = [];
let tickTimer = 0;
/** @type {Promise<void> | null} */
let started = null;
let hasCrashed = false;

/** @param {string} base64 */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n += 1) bytes[n] = text.charCodeAt(n);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** The functions that `src/worker.rs` imports. */
const workerFunctions = {
  /** @type {(json: number, jsonLength: number, bytes: number, length: number) => void} */
  post(json, jsonLength, bytes, length) {
    const { buffer } = engine.memory;
    answers.push({
      json: new TextDecoder().decode(new Uint8Array(buffer, json >>> 0, jsonLength)),
      bytes: new Uint8Array(buffer, bytes >>> 0, length).slice(),
    });
  },
  milliseconds_since_1970: () => Date.now(),
  random_number: () => crypto.getRandomValues(new Uint32Array(1))[0],
};

/** The library for zip files links in wasm-bindgen, whose imports are only there for its own tool. */
const neverCalled = new Proxy(
  {},
  {
    get: (_, name) => () => {
      throw new Error(`the engine called ${String(name)}`);
    },
  },
);

/**
 * Copies `bytes` into the engine, and returns their address and length.
 * @param {Uint8Array} bytes
 */
function copyIn(bytes) {
  const at = engine.allocate(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer, at, bytes.length).set(bytes);
  return [at, bytes.length];
}

/**
 * @param {object} request One of those in `src/requests.rs`.
 * @param {Uint8Array} bytes
 */
function handle(request, bytes = new Uint8Array()) {
  if (hasCrashed) return;
  clearTimeout(tickTimer);
  try {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const wait = engine.handle(...copyIn(json), ...copyIn(bytes));
    if (wait >= 0) tickTimer = setTimeout(() => handle({ tick: null }), wait);
  } catch (error) {
    crash(error);
  }
  if (answers.length > 0) postMessage(answers);
  answers = [];
}

/** @param {unknown} error */
function crash(error) {
  hasCrashed = true;
  answers.push({ json: JSON.stringify({ failed: String(error) }), bytes: new Uint8Array() });
}

/** @param {Startup} startup */
async function start(startup) {
  try {
    const [module, bundle] = await Promise.all([unpack(startup.engine), unpack(startup.bundle)]);
    const imports = {
      worker: workerFunctions,
      guests: guestFunctions(() => engine),
      __wbindgen_placeholder__: neverCalled,
      __wbindgen_externref_xform__: neverCalled,
    };
    engine = (await WebAssembly.instantiate(module, imports)).instance.exports;
    for (const { path, modified, bytes } of startup.files)
      handle({ file: { path, modified } }, bytes);
    handle({ start: { seed: startup.seed } }, new Uint8Array(bundle));
  } catch (error) {
    crash(error);
    postMessage(answers);
  }
}

addEventListener("message", async ({ data }) => {
  if (!started) {
    started = start(data);
    return;
  }
  await started;
  handle(data.request, data.bytes);
});
