import { oneLine } from '../../words.js';

const CLEAR_LINE = '\r\x1b[K';

let begun = 0;
let ended = 0;

/** Counts a download on one line of the terminal, which is wiped when the last one ends. */
export async function withProgress<T>(download: Promise<T>): Promise<T> {
  begun++;
  draw();
  try {
    return await download;
  } finally {
    ended++;
    if (ended === begun) begun = ended = 0;
    draw();
  }
}

/** Explains a long silence, in a CI log too. Standard output may be reserved for JSON. */
export function announce(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${oneLine(message)}\n`);
}

function draw(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(CLEAR_LINE + (begun > 0 ? `Downloading reports: ${ended} of ${begun}` : ''));
}
