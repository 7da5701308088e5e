// What a script uses that the oldest browsers lack.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { data, lacking } from "./support.js";

const globals = { ...data.api, ...data.javascript.builtins };
const LOOKBEHIND = /\(\?<[=!]/;

// A script does not say what type `a` has in `a.b`. So `b` counts when no interface had it in time.
// Interfaces that are themselves too new are left out, since they are caught by their own names.
const members = new Map();
for (const owner of Object.values(globals)) {
  if (lacking(owner).length && owner !== data.javascript.builtins.Iterator) continue;
  for (const [name, member] of Object.entries(owner)) members.set(name, [...(members.get(name) ?? []), member]);
}
const lackingEverywhere = (features = []) => features.map((one) => lacking(one)).sort((a, b) => a.length - b.length)[0] ?? [];

// Newer ways to call something old, by the number of arguments that gives them away.
const ARGUMENTS = { FormData: [2, data.api.FormData.FormData.submitter] };

export function* inScript(source) {
  let tree;
  try {
    // Of this edition's syntax, the oldest browsers lack only static blocks and lookbehind.
    tree = parse(source, { ecmaVersion: 2022 });
  } catch (error) {
    return yield [`syntax: ${error.message}`, ["all"]];
  }
  const [found, own] = [[], new Set()];
  full(tree, (node) => {
    found.push(...inNode(node));
    for (const name of definedBy(node)) own.add(name).add(`.${name}`);
  });
  yield* found.filter(([name]) => !own.has(name));
}

// A name that the script gives to something of its own is not the browser's.
function definedBy(node) {
  if (node.type === "ObjectExpression") return node.properties.map((property) => property.key?.name);
  if (node.type === "ClassBody") return node.body.map((member) => member.key?.name);
  if (node.type === "AssignmentExpression" && node.left.object?.type === "ThisExpression") return [node.left.property.name];
  return node.type === "FunctionDeclaration" ? [node.id.name] : [];
}

function* inNode(node) {
  if (node.type === "StaticBlock") yield ["static block", lacking(data.javascript.classes.static.initialization_blocks)];
  const text = node.regex?.pattern ?? (node.type === "TemplateElement" ? node.value.raw : node.value);
  if (typeof text === "string" && LOOKBEHIND.test(text)) {
    yield ["lookbehind", lacking(data.javascript.regular_expressions.lookbehind_assertion)];
  }
  // A selector that a browser does not know throws in a script, and nothing stands in for it there.
  if (node.type === "CallExpression" && /^(querySelector|matches|closest)/.test(node.callee.property?.name)) {
    const selector = node.arguments[0]?.value ?? node.arguments[0]?.quasis?.map((part) => part.value.raw).join(" ");
    for (const [, name] of `${selector}`.matchAll(/:([a-z-]+)/g)) yield [`selector :${name}`, lacking(data.css.selectors[name])];
  }
  if (node.type === "NewExpression" && Object.hasOwn(ARGUMENTS, node.callee.name)) {
    const [count, feature] = ARGUMENTS[node.callee.name];
    if (node.arguments.length >= count) yield [`${node.callee.name} with ${count} arguments`, lacking(feature)];
  }
  if (node.type === "NewExpression") yield [`new ${node.callee.name}`, lacking(globals[node.callee.name]?.[node.callee.name])];
  if (node.type === "Identifier" && /^[A-Z]/.test(node.name)) yield [node.name, lacking(globals[node.name])];
  if (node.type === "CallExpression" && node.callee.name) yield [node.callee.name, lacking(globals[node.callee.name] ?? data.api.Window[node.callee.name])];
  if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") yield inMember(node);
}

function inMember({ object, property: { name } }) {
  if (object.property?.name === "dataset") return [name, []];
  const owner = globals[{ window: "Window", globalThis: "Window", document: "Document", navigator: "Navigator" }[object.name] ?? object.name];
  const exact = owner?.[`${name}_static`] ?? owner?.[name] ?? (owner === data.api.Window ? globals[name] : null);
  return exact?.__compat ? [`${object.name}.${name}`, lacking(exact)] : [`.${name}`, lackingEverywhere(members.get(name))];
}
