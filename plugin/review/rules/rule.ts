import type { Edit } from '../diff/edit.js';
import type { Assertion } from '../outline/assertion.js';
import type { Severity } from '../types.js';

export interface Rule {
  id: string;
  severity: Severity;
  /** A clause with no code in it, since it is published. */
  message: string;
  explains(edit: Edit): boolean;
}

/** For a rule about one assertion that became another. */
export function ofAssertions(
  explains: (before: Assertion, after: Assertion) => boolean,
): Rule['explains'] {
  return ({ kind, before, after }) =>
    kind === 'changed' &&
    !!before.assertion &&
    !!after.assertion &&
    explains(before.assertion, after.assertion);
}
