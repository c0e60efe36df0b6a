// What the tests and the benchmark run: the site, a browser, and the native binary to compare with.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));

/** It serves the folder above the site, so that the site lies in a sub-path.
 * @param {string} dist */
export async function serveSite(dist = path.join(WEB, "dist")) {
  if (!fs.existsSync(path.join(dist, "index.html")))
    throw new Error(`there is no site in ${dist}; run web/build first`);
  const context = await esbuild.context({ logLevel: "silent" });
  const { port } = await context.serve({ servedir: path.dirname(dist), host: "127.0.0.1", port: 0 });
  return { address: `http://127.0.0.1:${port}/${path.basename(dist)}/`, close: () => context.dispose() };
}

export function chromiumPath() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error("there is no `chromium` on the PATH; install it, or set CHROMIUM to a browser's path");
  return found;
}

/** What the release binary prints.
 * @param {string[]} words
 * @param {string} input
 * @param {Record<string, string>} variables */
export function perftwise(words, input = "", variables = {}) {
  const binary = path.join(WEB, "../target/release/perftwise");
  const env = { ...process.env, ...variables };
  const { stdout, stderr, status, error } = spawnSync(binary, words, { input, env, encoding: "utf8" });
  if (error) throw new Error("there is no binary; run `cargo build --release` first", { cause: error });
  if (status === null || status > 1) throw new Error(`perftwise ${words.join(" ")}: ${stderr}`);
  return stdout;
}
