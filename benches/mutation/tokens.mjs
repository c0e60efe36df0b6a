// Prints the tokens of a script as JSON, and the spans of its definitions.
//
// usage: node tokens.mjs FOLDER FILE, where acorn is installed in FOLDER

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

const acorn = createRequire(resolve(process.argv[2], "package.json"))("acorn");
const source = readFileSync(process.argv[3], "utf8");

/** @type {any[]} */
const tokens = [];
const program = acorn.parse(source, { ecmaVersion: 2022, locations: true, onToken: tokens });

/** @type {(node: any) => [string, any][]} */
function definitions(node) {
  switch (node.type) {
    case "FunctionDeclaration":
      return [[node.id.name, node.body]];
    case "MethodDefinition":
      return [[node.key.name, node.value.body]];
    case "VariableDeclarator":
      return node.init ? [[node.id.name, node.init]] : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(definitions);
    case "ExpressionStatement": {
      // An exported table, as TypeScript compiles it: `exports.NAME = [...]`.
      const { left, right } = node.expression;
      return left?.object?.name === "exports" && right.type === "ArrayExpression" ? [[left.property.name, right]] : [];
    }
    case "ClassDeclaration":
      return node.body.body
        .flatMap(definitions)
        .map((/** @type {[string, any]} */ [name, body]) => [`${node.id.name}.${name}`, body]);
    default:
      return [];
  }
}

/** @type {(place: { line: number, column: number }) => number[]} */
const place = ({ line, column }) => [line, column];

/** @type {[string, any][]} */
const bodies = program.body.flatMap(definitions);
console.log(
  JSON.stringify({
    tokens: tokens.map(({ loc, start, end }) => [place(loc.start), source.slice(start, end)]),
    definitions: bodies.map(([name, { loc }]) => [name, place(loc.start), place(loc.end)]),
  }),
);
