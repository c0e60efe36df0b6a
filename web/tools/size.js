import fs from "node:fs";
import { gzipSync } from "node:zlib";

/** All the files of the site, each compressed with gzip as a host would. */
export function compressedBytes() {
  const dist = new URL("../dist/", import.meta.url);
  const entries = fs.readdirSync(dist, { recursive: true, encoding: "utf8" }).map((name) => new URL(name, dist));
  const files = entries.filter((entry) => fs.statSync(entry).isFile());
  return files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
}
