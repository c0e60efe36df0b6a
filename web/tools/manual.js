// The guide and the rest of docs/ as pages of the site, so that its links need no other host.

import fs from "node:fs";
import path from "node:path";
import { Marked } from "marked";

/** @type {Record<string, { title: string, chapter: string }>} */
const TOPICS = JSON.parse(fs.readFileSync(new URL("../src/explore/topics.json", import.meta.url), "utf8"));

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
<a class="brand" href="${root}index.html">perft<span>wise</span></a>
<nav id="views" aria-label="Views">
<a href="${root}index.html#view=count">Count</a>
<a href="${root}index.html#view=find">Find my bug</a>
<a href="${root}index.html#view=explore">Explore</a>
</nav>
<a href="${root}docs/guide/README.html">Guide</a>
<a href="${root}docs/index.html">Manual</a>
<button type="button" id="theme" aria-label="Switch between light and dark"></button>
</header>
<main class="manual">
${body}</main>
</html>
`;
}

/** The way from a chapter of the guide to its topic in Explore, if it has one.
 * @param {string} name */
function wayToExplore(name) {
  const [topic, about] = Object.entries(TOPICS).find(([, it]) => name === path.join("guide", `${it.chapter}.md`)) ?? [];
  const link = `<a href="../../index.html#view=explore&amp;topic=${topic}">${about?.title}</a>`;
  return about ? `<p class="notice">Try this chapter on any position, in Explore: ${link}.</p>\n` : "";
}

/**
 * @param {string} from
 * @param {string} to
 */
export function writeManual(from, to) {
  const names = fs.readdirSync(from, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  fs.mkdirSync(path.join(to, "guide"), { recursive: true });
  const contents = [];
  for (const name of names.toSorted()) {
    const marked = new Marked({
      // Only the pictures that a page shows are copied. The others are the README's.
      walkTokens(token) {
        const picture = token.type === "image" && path.join(path.dirname(name), token.href);
        if (picture) fs.cpSync(path.join(from, picture), path.join(to, picture));
      },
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
    const page = name.replace(/md$/, "html");
    fs.writeFileSync(path.join(to, page), document(title, body.replace("</h1>\n", `$&${wayToExplore(name)}`), root));
    // The guide's first page lists its chapters.
    if (root === "../" || page.endsWith("README.html")) {
      contents.push({ title, item: `<li><a href="${page.replace(path.sep, "/")}">${title}</a></li>\n` });
    }
  }
  const items = contents.toSorted((a, b) => a.title.localeCompare(b.title, "en")).map(({ item }) => item);
  const index = `<h1>The manual</h1>\n<ul>\n${items.join("")}</ul>\n`;
  fs.writeFileSync(path.join(to, "index.html"), document("The manual", index, "../"));
}
