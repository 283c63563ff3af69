import { declaredInScript } from '../repo/declared-in-script.js';
import type { DeclaredCase } from '../repo/declared-tests.js';
import { isScript } from '../repo/script.js';
import { fitsParts, fullKey, titleKey } from '../reports/titles.js';

/** The approved cases that a title may name, by their place in the file. Nothing when in doubt. */
export type CaseFinder = (title: string) => number[] | undefined;

export function caseFinder(file: string, before: string, after: string): CaseFinder {
  const casesIn = (text: string): DeclaredCase[] =>
    (isScript(file) && declaredInScript(text, file)?.cases) || [];
  let approved: DeclaredCase[] | undefined;
  let present: DeclaredCase[] | undefined;

  return (title) => {
    const key = titleKey(title);
    approved ??= casesIn(before);
    const named = [...approved.entries()].filter(([, declared]) => mayBeTitled(declared, key));
    // A title that is all computed may be this one, but so may a subtest's.
    if (named.some(([, { titleParts }]) => titleParts.join('').trim())) {
      return named.map(([index]) => index);
    }
    present ??= casesIn(after);
    const isNew = present.some(
      (declared) => mayBeTitled(declared, key) && !before.includes(declared.titleParts[0] ?? ''),
    );
    return isNew && named.length === 0 ? [] : undefined;
  };
}

function mayBeTitled({ titleParts, suites }: DeclaredCase, key: string): boolean {
  if (titleParts.length > 1 || !suites) return fitsParts(key, titleParts);
  const [title = ''] = titleParts;
  return titleKey(title) === key || fullKey(suites, title) === key;
}
