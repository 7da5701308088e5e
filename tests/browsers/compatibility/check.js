// node check.js FILE...: prints, as JSON, what each file uses and which of the oldest browsers lack it.
import { readFileSync } from "node:fs";
import { inScript } from "./scripts.js";
import { inStyles } from "./styles.js";
import { inWasm, wasmOfViz } from "./wasm.js";

async function check(file) {
  const bytes = readFileSync(file);
  if (file.endsWith(".wasm")) return inWasm(bytes);
  if (file.endsWith(".css")) return [...inStyles(`${bytes}`)];
  const held = bytes.includes("WebAssembly.instantiate") ? await inWasm(await wasmOfViz(`${bytes}`)) : [];
  return [...inScript(`${bytes}`), ...held];
}

const report = {};
for (const file of process.argv.slice(2)) {
  report[file] = Object.fromEntries((await check(file)).filter(([, browsers]) => browsers.length));
}
console.log(JSON.stringify(report));
