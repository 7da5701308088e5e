// Which of the oldest supported browsers lack a feature, by MDN's data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: "15.4", safari_ios: "15.4", chrome: "100", firefox: "115" };

const byVersion = new Intl.Collator("en", { numeric: true }).compare;

function holds(statement, version) {
  const { version_added: added, version_removed: removed } = statement;
  if (!added || added === "preview" || statement.flags) return false;
  return byVersion(added.replace("≤", ""), version) <= 0 && !(removed && byVersion(removed, version) <= 0);
}

// `prefixes` are those that the code also writes the feature with.
export function lacking(feature, prefixes = []) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const counts = (statement) => !statement.alternative_name && (!statement.prefix || prefixes.includes(statement.prefix));
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().filter(counts).some((one) => holds(one, OLDEST[browser])));
}
