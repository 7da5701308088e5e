// node edition.js FILE: prints the first edition of JavaScript, from the fifth on, that can read it.
import { readFileSync } from "node:fs";
import { parse } from "acorn";

const source = readFileSync(process.argv[2], "utf8");
function reads(ecmaVersion) {
  try {
    return Boolean(parse(source, { ecmaVersion }));
  } catch {
    return false;
  }
}
console.log([5, 6, 7, 8, 9, 10, 11, 12, 13].find(reads) ?? null);
