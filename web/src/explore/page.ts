// A page of the workshop, laid out, with buttons that save it as a picture.

import { diagram } from "../board/shapes";
import { button, table } from "../controls";
import { make, row } from "../dom";
import type { Block, Topic } from "../protocol";
import { ask } from "../workshop";

/** A PNG is drawn so many times as large as the SVG, to stay sharp on a slide. */
const PNG_SCALE = 2;

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function asPng(picture: string): Promise<Blob> {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** For the whole page, or for the section with this heading. */
export function saveButtons(topic: Topic, section: string | null): HTMLElement {
  const name = ["perftwise", ...Object.keys(topic), ...(section?.toLowerCase().match(/[a-z]+/g) ?? [])].join("-");
  const save = async (format: string): Promise<void> => {
    const picture = ask("picture", { topic, section });
    const file = format === "SVG" ? new Blob([picture], { type: "image/svg+xml" }) : await asPng(picture);
    download(file, `${name}.${format.toLowerCase()}`);
  };
  const control = (format: string): HTMLElement =>
    button(format, () => save(format), {
      id: `${name}-${format}`,
      class: "small",
      "aria-label": `Save ${section ?? "the page"} as ${format}`,
    });
  return make("span", { class: "save" }, section ? "Save as" : "Save all as", control("SVG"), control("PNG"));
}

export function page(topic: Topic): HTMLElement[] {
  const layOut = (block: Block): HTMLElement => {
    if ("heading" in block) return row(make("h3", { class: "gap" }, block.heading), saveButtons(topic, block.heading));
    if ("text" in block) return make("p", {}, block.text);
    if ("diagrams" in block) return make("div", { class: "diagrams" }, ...block.diagrams.map(diagram));
    const [titles = [], ...rows] = block.table;
    const line = (cells: string[]): HTMLElement => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
    return table("fixed", titles.some(Boolean) ? titles : null, rows.map(line));
  };
  return ask("page", topic).map(layOut);
}
