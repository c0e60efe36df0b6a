// A page of the workshop, laid out, with buttons that save it as a picture.

import type { JSX } from "preact";
import { Diagram } from "../board/shapes";
import { Button, Table } from "../controls";
import type { Block, Topic } from "../protocol";
import { ask } from "../workshop";

/** A PNG is drawn so many times as large as the SVG, to stay sharp on a slide. */
const PNG_SCALE = 2;
/** So many of a table fit across a phone. */
const PHONE_CHARACTERS = 42;

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function asPng(picture: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** For the whole page, or for the section with this heading. */
export function SaveButtons({ topic, section }: { topic: Topic; section: string | null }): JSX.Element {
  const name = ["perftwise", ...Object.keys(topic), ...(section?.toLowerCase().match(/[a-z]+/g) ?? [])].join("-");
  const save = async (format: string): Promise<void> => {
    const picture = ask("picture", { topic, section });
    const file = format === "SVG" ? new Blob([picture], { type: "image/svg+xml" }) : await asPng(picture);
    download(file, `${name}.${format.toLowerCase()}`);
  };
  return (
    <span class="save">
      {section ? "Save as" : "Save all as"}
      {["SVG", "PNG"].map((format) => (
        <Button press={() => save(format)} class="small" aria-label={`Save ${section ?? "the page"} as ${format}`}>
          {format}
        </Button>
      ))}
    </span>
  );
}

/** Each cell knows its title, because a narrow screen shows the cells of a wide row one below the other. */
function table([titles = [], ...rows]: string[][]): JSX.Element {
  const widths = titles.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  // A cell that is a row of its own cannot be broken, so its table scrolls instead.
  const hasRows = rows.flat().some((cell) => cell.includes("  "));
  const isWide = !hasRows && widths.reduce((sum, width) => sum + width + 1, 0) > PHONE_CHARACTERS;
  return (
    <Table kind={isWide ? "fixed wide" : "fixed"} titles={titles.some(Boolean) ? titles : null}>
      {rows.map((cells) => (
        <tr>
          {cells.map((cell, column) => (
            <td data-title={titles[column] || undefined}>{cell}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function Page({ topic }: { topic: Topic }): JSX.Element {
  const layOut = (block: Block): JSX.Element => {
    if ("text" in block) return <p>{block.text}</p>;
    if ("table" in block) return table(block.table);
    return "heading" in block ? (
      <div class="row heading">
        <h3 class="gap">{block.heading}</h3>
        <SaveButtons topic={topic} section={block.heading} />
      </div>
    ) : (
      <div class="diagrams">
        {block.diagrams.map((drawing) => (
          <Diagram drawing={drawing} />
        ))}
      </div>
    );
  };
  return <>{ask("page", topic).map(layOut)}</>;
}
