// What a stylesheet uses that the oldest browsers lack.
import { parse, walk } from "css-tree";
import { data, lacking } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

const functions = new Map();
(function collect(group) {
  for (const [name, type] of Object.entries(group)) if (name !== "__compat" && !functions.has(name)) functions.set(name, type);
  for (const [name, type] of Object.entries(group)) if (name !== "__compat") collect(type);
})(types);

function unit(name) {
  const size = { d: "dynamic", l: "large", s: "small" }[name.match(/^([dls])v(h|w|i|b|min|max)$/)?.[1]];
  if (size) return types.length[`viewport_percentage_units_${size}`];
  return name.startsWith("cq") ? types.length.container_query_length_units : types.length[name];
}

export function* inStyles(source) {
  const found = [];
  const add = (name, feature, prefixes) => found.push([name, lacking(feature, prefixes)]);
  const tree = parse(source, { parseCustomProperty: true, onParseError: (error) => found.push([`syntax: ${error.message}`, ["all"]]) });
  walk(tree, function (node) {
    // Such a block has asked the browser first.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Atrule") add(`@${node.name}`, atRules[node.name]);
    if (["Rule", "Atrule"].includes(node.type) && this.rule && this.rule !== node) add("nesting", selectors.nesting);
    if (node.type === "Feature" && node.kind === "media") add(`@media (${node.name})`, atRules.media[node.name]);
    if (node.type === "FeatureRange") add("@media range", atRules.media.range_syntax);
    if (node.type === "PseudoClassSelector") add(`:${node.name}`, selectors[node.name]);
    if (node.type === "PseudoElementSelector") add(`::${node.name}`, selectors[node.name]);
    if (node.type === "Function") add(`${node.name}()`, functions.get(node.name));
    if (node.type === "Dimension") add(node.unit, unit(node.unit));
    if (node.type === "Identifier" && this.declaration) {
      const property = properties[this.declaration.property];
      if (!lacking(property).length) add(`${this.declaration.property}: ${node.name}`, property?.[node.name]);
    }
    if (node.type === "Declaration") {
      const beside = this.block.children.toArray().map((other) => other.property);
      add(node.property, properties[node.property], ["-webkit-", "-moz-"].filter((prefix) => beside.includes(prefix + node.property)));
    }
  });
  yield* found;
}
