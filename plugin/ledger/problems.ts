import { InputError } from '../errors.js';
import { oneLine } from '../words.js';

export interface Problem {
  line?: number;
  message: string;
}

const MOST_LISTED = 100;

/** Everything that is wrong with one ledger, in the `file:line: cause` form that editors follow. */
export function malformedLedger(name: string, problems: Problem[]): InputError {
  const lines = problems
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .slice(0, MOST_LISTED)
    .map(({ line, message }) => oneLine(`${name}${line ? `:${line}` : ''}: ${message}`));
  const unlisted = problems.length - lines.length;
  return new InputError([...lines, ...(unlisted ? [`…and ${unlisted} more.`] : [])].join('\n'));
}
