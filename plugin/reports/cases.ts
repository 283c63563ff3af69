import { stripVTControlCharacters } from 'node:util';
import type { Case, CaseGroup, Owner, TestReport } from './types.js';

export const MESSAGE_LENGTH = 2000;
export const MOCHA_HOOK = /"(before|after) (all|each)" hook/;

/** Enough failure text to say what went wrong. */
export function excerpt(text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  return detached(stripVTControlCharacters(text.slice(0, MESSAGE_LENGTH)).trim()) || undefined;
}

/** A copy. V8 keeps a substring as a view, which would keep the whole report in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function byPath(path: string | null | undefined): Owner | undefined {
  return path ? { by: 'path', value: path } : undefined;
}

/** Collects cases that a report lists one by one. */
export class Groups {
  readonly #byOwner = new Map<string | undefined, CaseGroup>();
  #last?: CaseGroup;

  of(owner: Owner | undefined): CaseGroup {
    if (this.#last && this.#last.owner?.value === owner?.value) return this.#last;
    this.#last = this.#byOwner.get(owner?.value);
    if (!this.#last) {
      this.#last = { owner: owner && { by: owner.by, value: detached(owner.value) }, cases: [] };
      this.#byOwner.set(this.#last.owner?.value, this.#last);
    }
    return this.#last;
  }

  all(): CaseGroup[] {
    return [...this.#byOwner.values()];
  }
}

/** Neither passed nor skipped. */
export function isFailing({ status }: Case): boolean {
  return status !== 'passed' && status !== 'skipped';
}

/** Whether it shows something that makes a runner exit non-zero, which a flaky pass does not. */
export function showsFailure({ groups, failure }: Pick<TestReport, 'groups' | 'failure'>): boolean {
  return (
    failure !== undefined ||
    groups.some((group) => group.failure || group.cases.some(({ status }) => status === 'failed'))
  );
}
