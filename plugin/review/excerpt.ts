import type { Range } from '../repo/script.js';
import type { Finding } from './types.js';

const MAX_LINES = 30;
const MAX_WIDTH = 200;

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** The whole lines that a node is on, without the indentation that they share. */
export function linesOf(text: string, { start, end }: Range): string {
  const from = text.slice(0, start).lastIndexOf('\n') + 1;
  const to = text.indexOf('\n', end);
  const lines = text.slice(from, to < 0 ? undefined : to).split('\n');
  const [indentation = ''] = /^[ \t]*/.exec(lines[0] ?? '') ?? [];
  return clipped(
    lines.map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line)),
  );
}

/** From the first line that differs to the last. */
export function excerptOfTexts(before: string, after: string): Pick<Finding, 'line' | 'excerpt'> {
  const [old, now] = [before.split('\n'), after.split('\n')];
  const shortest = Math.min(old.length, now.length);
  let head = 0;
  while (head < shortest && old[head] === now[head]) head += 1;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  const middle = (lines: string[]): string => clipped(lines.slice(head, lines.length - tail));
  return { line: head + 1, excerpt: { before: middle(old), after: middle(now) } };
}

function clipped(lines: string[]): string {
  const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines;
  return shown
    .map((line) => (line.length > MAX_WIDTH ? `${line.slice(0, MAX_WIDTH)}…` : line))
    .join('\n');
}
