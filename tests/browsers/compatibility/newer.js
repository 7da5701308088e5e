// Prints, as JSON, the path of each built-in that the oldest Safari or Chrome lacks.
import { data, lacking } from "./support.js";

const isNewer = (feature) => lacking(feature).some((browser) => ["safari_ios", "chrome"].includes(browser));
const paths = [];
for (const [owner, members] of Object.entries({ ...data.api, ...data.javascript.builtins })) {
  if (isNewer(members)) paths.push([owner]);
  for (const [name, member] of Object.entries(members)) {
    if (name === owner || !isNewer(member)) continue;
    if (owner === "Window") paths.push([name]);
    else paths.push([owner, name.replace(/_static$/, "")], [owner, "prototype", name]);
  }
}
console.log(JSON.stringify(paths));
