// What `web/build` does.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { compressedBytes } from "./size.js";

const TARGET = "wasm32-unknown-unknown";

const { values: flags } = parseArgs({ options: { serve: { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const target = path.resolve("../target");

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** The shell finds `npm.cmd` on Windows. No command here has a word from outside this file.
 * @param {string} command
 * @param {string} cwd */
function run(command, cwd) {
  if (spawnSync(command, { cwd, shell: true, stdio: "inherit" }).status !== 0) fail(`\`${command}\` failed`);
}

function canBuildWebAssembly() {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  return fs.existsSync(stdout?.trim() ?? "");
}

// Where rustup cannot add the target, `.ci/install` has put a toolchain with it here.
if (!canBuildWebAssembly()) process.env.PATH = path.join(target, "tools/cross/bin") + path.delimiter + process.env.PATH;
if (!canBuildWebAssembly()) fail(`Rust cannot build WebAssembly yet; run \`rustup target add ${TARGET}\``);

/** @param {string} file */
const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  run("npm ci --ignore-scripts --no-audit --no-fund --loglevel error", ".");
}
process.env.CARGO_TARGET_DIR = path.join(target, "web");
// It would replace the flags in wasm/.cargo/config.toml, and the page would lose its SIMD.
delete process.env.RUSTFLAGS;
run("cargo build --profile web --locked", "wasm");

// These are there only now.
const esbuild = await import("esbuild");
const { writeManual } = await import("./manual.js");

fs.rmSync("dist", { recursive: true, force: true });
await esbuild.build({
  entryPoints: [
    "src/main.tsx",
    "src/worker.ts",
    "src/theme.ts",
    "src/styles/style.css",
    "src/index.html",
    "src/icon.svg",
  ],
  entryNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2022",
});
fs.copyFileSync(path.join(target, "web", TARGET, "web/perftwise_web.wasm"), "dist/perftwise.wasm");
for (const notice of ["LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-NOTICES"]) {
  fs.copyFileSync(`../${notice}`, `dist/${notice}.txt`);
}
fs.copyFileSync("node_modules/preact/LICENSE", "dist/LICENSE-PREACT.txt");
writeManual("../docs", "dist/docs");

console.log(`Wrote web/dist: ${Math.ceil(compressedBytes() / 1000)} KB compressed.`);

if (flags.serve) {
  const { port } = await (await esbuild.context({})).serve({ servedir: "dist", host: "127.0.0.1" });
  console.log(`Open http://127.0.0.1:${port}/ in a browser. Ctrl+C stops the server.`);
}
