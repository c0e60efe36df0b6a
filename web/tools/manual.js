// The guide and the rest of docs/ as pages of the site, so that its links need no other host.

import fs from "node:fs";
import path from "node:path";
import { Marked } from "marked";

/** The id that GitHub gives a heading, which the links between the pages use.
 * @param {string} heading */
function anchor(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/**
 * @param {string} title
 * @param {string} body
 * @param {string} root the way from the page to the top of the site
 */
function document(title, body, root) {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · perftwise</title>
<link rel="icon" href="${root}icon.svg">
<link rel="stylesheet" href="${root}style.css">
<script src="${root}theme.js"></script>
<header>
<a class="brand gap" href="${root}index.html">perft<span>wise</span></a>
<a href="${root}docs/guide/README.html">Guide</a>
<button type="button" id="theme" aria-label="Switch between light and dark"></button>
</header>
<main class="manual">
${body}</main>
</html>
`;
}

/**
 * @param {string} from
 * @param {string} to
 */
export function writeManual(from, to) {
  // A screenshot of the page has no place in the page.
  fs.cpSync(from, to, { recursive: true, filter: (file) => !/\.(md|png)$/.test(file) });
  const names = fs.readdirSync(from, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  for (const name of names) {
    const marked = new Marked({
      renderer: {
        heading({ depth, text, tokens }) {
          return `<h${depth} id="${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
        },
        link({ href, tokens }) {
          const text = this.parser.parseInline(tokens);
          // The site has no copy of the source, so a link into that is left as its words.
          const isOutside = path.join(path.dirname(name), href).startsWith("..");
          return isOutside ? text : `<a href="${href.replace(/\.md(#|$)/, ".html$1")}">${text}</a>`;
        },
      },
    });
    const body = marked.parse(fs.readFileSync(path.join(from, name), "utf8"), { async: false });
    const title = body.match(/<h1[^>]*>(.*)<\/h1>/)?.[1]?.replace(/<[^>]*>/g, "") ?? name;
    const root = "../".repeat(name.split(path.sep).length);
    fs.writeFileSync(path.join(to, name.replace(/md$/, "html")), document(title, body, root));
  }
}
