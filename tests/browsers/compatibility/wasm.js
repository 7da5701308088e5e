// Whether the WebAssembly inside a script needs more than the oldest browsers have.
import { runInNewContext } from "node:vm";
import loadWabt from "wabt";
import { data, lacking } from "./support.js";

const { webassembly } = data;
const FEATURES = {
  simd: webassembly["fixed-width-SIMD"],
  relaxed_simd: webassembly["relaxed-SIMD"],
  tail_call: webassembly["tail-calls"],
  gc: webassembly["garbage-collection"],
  extended_const: webassembly["extended-constant-expressions"],
  threads: webassembly["threads-and-atomics"],
  bulk_memory: webassembly["bulk-memory-operations"],
  reference_types: webassembly["reference-types"],
  multi_value: webassembly["multi-value"],
  mutable_globals: webassembly["mutable-globals"],
  sat_float_to_int: webassembly["non-trapping-float-to-int-conversions"],
  sign_extension: webassembly["sign-extension-operations"],
};

export async function inWasm(bytes) {
  const allowed = Object.entries(FEATURES).map(([name, feature]) => [name, Boolean(feature) && !lacking(feature).length]);
  try {
    (await loadWabt()).readWasm(new Uint8Array(bytes), Object.fromEntries(allowed));
    return [];
  } catch (error) {
    return [[`WebAssembly: ${error.message}`, ["some"]]];
  }
}

// Viz.js holds its module as text, so it is run until it asks for that to be compiled.
export const wasmOfViz = (source) =>
  new Promise((instantiate) => {
    const place = { WebAssembly: { instantiate: (bytes) => new Promise(() => instantiate(bytes)) }, TextDecoder, URL, console };
    runInNewContext(`location = { href: "file:///" }; self = globalThis; ${source}; Viz.instance()`, place);
  });
