import { groupBy } from '../group-by.js';
import type { DeclaredCase, DeclaredTests } from '../repo/declared-tests.js';
import { fitsParts, fullKey, functionOf, titleKey } from '../reports/titles.js';
import type { Case } from '../reports/types.js';

/** A file's reported cases, held against what its source declares. */
export interface SourceCheck {
  /** With the titles and marks that the source gives them. */
  cases: Case[];
  /** Declared, and in no report. */
  missing: DeclaredCase[];
  /** The source shows that the reports left nothing out, whatever filter they had. */
  isComplete: boolean;
  /** An `only` has dropped cases that the source does not list. */
  isNarrowed: boolean;
}

interface Entry {
  test: Case;
  own: string;
  full: string;
  declared?: DeclaredCase;
}

export function checkSource(
  cases: Case[],
  source: DeclaredTests | undefined,
  isScript: boolean,
): SourceCheck {
  if (!source) return { cases, missing: [], isComplete: false, isNarrowed: false };
  const entries = cases.map((test): Entry => {
    const title = isScript ? test.title : functionOf(test);
    return { test, own: titleKey(title), full: fullKey(test.suites, title) };
  });
  const literal = source.cases.filter(({ titleParts }) => titleParts.length === 1);
  const computed = source.cases.filter(({ titleParts }) => titleParts.length > 1);

  // From the surest match to the loosest, so that one case never answers for another.
  let unseen = matchExactly(literal, entries, 'full');
  unseen = matchExactly(unseen, entries, 'own');
  const unseenComputed = computed.filter((declared) => !matchComputed(declared, entries));
  if (isScript) {
    const longestFirst = unseen.toSorted(
      (a, b) => String(b.titleParts).length - String(a.titleParts).length,
    );
    const matched = new Set(longestFirst.filter((declared) => matchLoosely(declared, entries)));
    unseen = unseen.filter((declared) => !matched.has(declared));
  }

  const hasFocus = source.cases.some(({ isFocused }) => isFocused);
  const isDropped = ({ isFocused }: DeclaredCase): boolean => hasFocus && !isFocused;
  const missing = [
    ...unseen.filter((declared) => declared.occurs !== 'often' || isDropped(declared)),
    ...unseenComputed.filter(isDropped),
  ];
  const isListed = !source.isOpenEnded && computed.length === 0;
  return {
    cases: entries.map((entry) => asDeclared(entry, isScript)),
    missing,
    isComplete:
      isListed && unseen.length === 0 && literal.every(({ occurs }) => occurs !== 'often'),
    isNarrowed:
      hasFocus && source.isOpenEnded && entries.every(({ declared }) => declared?.isFocused),
  };
}

/** Pairs them by full or own title, and returns the declarations that are left. */
function matchExactly(
  declarations: DeclaredCase[],
  entries: Entry[],
  by: 'own' | 'full',
): DeclaredCase[] {
  if (declarations.length === 0) return [];
  const reported = groupBy(
    entries.filter(({ declared }) => !declared),
    (entry) => entry[by],
  );
  const namesakes = groupBy(declarations, ({ suites, titleParts: [title = ''] }) =>
    by === 'own' ? titleKey(title) : suites && fullKey(suites, title),
  );

  return [...namesakes].flatMap(([key, declared]) => {
    const shown = key === undefined ? undefined : reported.get(key);
    if (!shown) return declared;
    // Both branches of an `if` may declare the title; any that is certain must show separately.
    const certain = declared.filter(({ occurs }) => occurs === 'once');
    const marked = certain.find(({ marked }) => marked);
    const likeliest = marked ?? declared.find(({ marked }) => !marked) ?? declared[0];
    for (const entry of shown) entry.declared = likeliest;
    return certain.slice(mostInOneProject(shown));
  });
}

/** Two browsers that ran one case have not run two. */
function mostInOneProject(entries: Entry[]): number {
  if (entries.length === 1) return 1;
  const byProject = groupBy(entries, ({ test }) => test.on);
  return Math.max(...[...byProject.values()].map(({ length }) => length));
}

function matchComputed(declared: DeclaredCase, entries: Entry[]): boolean {
  const { titleParts, marked } = declared;
  const fitting = entries.filter(
    (entry) => entry.declared?.titleParts.length !== 1 && fitsParts(entry.full, titleParts),
  );
  // A title with no fixed piece fits anything, so it explains nothing unless it is marked.
  if (marked === 'expected-failure' || titleParts.some((part) => part.trim())) {
    for (const entry of fitting) entry.declared ??= declared;
  }
  return fitting.length > 0;
}

/** For reporters that join suites to the title or add tags, and node:test's parents of subtests. */
function matchLoosely(declared: DeclaredCase, entries: Entry[]): boolean {
  const title = titleKey(declared.titleParts.join(''));
  const free = entries.filter((entry) => !entry.declared);
  const subtests = free.filter(({ test }) =>
    test.suites.some((suite) => titleKey(suite) === title),
  );
  const joined = free.find(
    ({ full }) => endsWithWords(full, title) || ` ${full}`.includes(` ${title} @`),
  );
  // A table's rows each get the title, under a suite of their own.
  const isTwin = ({ full }: Entry): boolean =>
    full === joined?.full || (declared.occurs === 'often' && endsWithWords(full, title));
  const chosen = subtests.length > 0 ? subtests : free.filter(isTwin);
  for (const entry of chosen) entry.declared = declared;
  return chosen.length > 0;
}

/** A reporter's template may join with anything, as in jest-junit's `{classname}-{title}`. */
function endsWithWords(full: string, title: string): boolean {
  return full.endsWith(title) && !/[\p{L}\p{N}]/u.test(full.at(-title.length - 1) ?? '');
}

function asDeclared({ test, declared, own }: Entry, isScript: boolean): Case {
  if (!declared) return test;
  const { marked, titleParts, suites, occurs } = declared;
  // A computed title is only a guess at which case is meant, which is no ground for a skip.
  const isSure = titleParts.length === 1 && occurs === 'once';
  const isMarked = test.status === 'passed' && marked && (isSure || marked === 'expected-failure');
  const status = isMarked ? marked : test.status;
  const [title = ''] = titleParts;
  const isJoined =
    isScript && titleParts.length === 1 && own !== titleKey(title) && !test.suites.includes(title);
  if (isJoined) return { ...test, status, title, suites: suites ?? test.suites };
  return status === test.status ? test : { ...test, status };
}
