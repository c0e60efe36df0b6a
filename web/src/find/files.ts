// Text that is too long for the box: a file, or a large paste.

import { grouped } from "../words";
import { Refusal } from "../workshop";

/** A trace of over a million nodes. It is held in memory several times over. */
const MOST_BYTES = 100_000_000;

export function refuseIfLarge(size: number): void {
  if (size <= MOST_BYTES) return;
  throw new Refusal(`the text is longer than the limit of ${grouped(MOST_BYTES)} bytes. The command line has no limit`);
}

/** Unlike `File.text`, a `FileReader` also reads the UTF-16 that PowerShell writes. */
export async function textOf(files: File[]): Promise<string> {
  const [file] = files;
  if (!file || files.length > 1) throw new Refusal("give one file at a time");
  refuseIfLarge(file.size);
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (typeof reader.result !== "string") throw new Refusal("that cannot be read as a file");
  return reader.result;
}

/** The browser would leave the page to show a file that is dropped on it. */
export function onDroppedFiles(listener: (files: File[]) => void): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    listener([...(event.dataTransfer?.files ?? [])]);
  });
}
