import type { Passage, TextLine } from './outline.js';
import type { Problem } from './problems.js';
import { LOSS_LIST_ANCHOR, opensLossList, splitLeadingId } from './syntax.js';

export interface Entry {
  id: string;
  title: string;
  line: number;
}

/** A mention, such as a bold id mid-sentence, counts only for a loss that has no entry. */
type Candidate = Entry & { isMention: boolean };

export function readLossList(passages: Passage[], problems: Problem[]): Entry[] {
  const start = passages.findIndex(isLossListHeading);
  const heading = passages[start];
  if (!heading) {
    problems.push({ message: 'no loss list. Add a "Loss list" heading with the losses under it.' });
    return [];
  }

  const end = passages.findIndex(
    ({ headingLevel = Infinity }, index) =>
      index > start && headingLevel <= (heading.headingLevel ?? 0),
  );
  const candidates = passages.slice(start + 1, end === -1 ? undefined : end).flatMap(candidatesIn);

  const chosen = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const earlier = chosen.get(candidate.id);
    if (!earlier || (earlier.isMention && !candidate.isMention)) {
      chosen.set(candidate.id, candidate);
    } else if (!candidate.isMention) {
      problems.push({
        line: candidate.line,
        message: `${candidate.id} is listed twice; it is first on line ${earlier.line}. The loss list runs from line ${heading.line} to the next heading of that level.`,
      });
    }
  }
  if (chosen.size === 0) {
    problems.push({
      line: heading.line,
      message: 'the loss list is empty. An entry leads with an id: "- **L1** We charge twice."',
    });
  }
  return candidates
    .filter((candidate) => chosen.get(candidate.id) === candidate)
    .map(({ id, title, line }) => ({ id, title: title.replace(/\s+/g, ' ').trim(), line }));
}

function isLossListHeading({ kind, markdown, read }: Passage): boolean {
  if (kind !== 'heading') return false;
  const anchor = /\{[\s/*]*#([\w-]+)[\s/*]*\}$/.exec(markdown)?.[1];
  return anchor === LOSS_LIST_ANCHOR || read().some(({ text }) => opensLossList(text));
}

function candidatesIn({ kind, line: firstLine, read }: Passage): Candidate[] {
  const candidates: Candidate[] = [];
  let open: Candidate | undefined;

  for (const [index, textLine] of read().entries()) {
    const line = firstLine + index;
    const leading = splitLeadingId(textLine.text);
    // A list item's later lines may start with an id only because of where they wrap.
    const isWrapped = kind === 'item' && index > 0;
    if (leading) {
      const isMention = isWrapped || kind === 'heading';
      candidates.push({ id: leading.id, title: leading.rest, line, isMention });
    }
    if (leading && !isWrapped) open = candidates.at(-1);
    else if (open) open.title += ` ${textLine.text}`;

    for (const mention of boldMentions(textLine, line)) candidates.push(mention);
  }
  return candidates;
}

function boldMentions({ text, boldAt }: TextLine, line: number): Candidate[] {
  const starts = boldAt.filter((start) => splitLeadingId(text.slice(start)));
  return starts.flatMap((start, index) => {
    const split = splitLeadingId(text.slice(start, starts[index + 1]));
    return split ? [{ id: split.id, title: split.rest, line, isMention: true }] : [];
  });
}
