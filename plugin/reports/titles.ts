import type { Case } from './types.js';

/** Titles as they compare: runners trim them, and join suites with a space, `>`, `›` or `::`. */
export function titleKey(title: string): string {
  if (!/[^\x21-\x39\x3b-\x3d\x3f-\x7e ]| {2}|^ | $/.test(title)) return title;
  return title
    .normalize('NFC')
    .replace(/\s+(?:[>›]\s+)*|::/g, ' ')
    .trim();
}

export function fullKey(suites: readonly string[], title: string): string {
  return titleKey(suites.length > 0 ? `${suites.join(' ')} ${title}` : title);
}

/** Whether the pieces of a computed title appear in this one, in order, the last at its end. */
export function fitsParts(key: string, parts: readonly string[]): boolean {
  let from = 0;
  const keys = parts.map(titleKey);
  for (const part of keys) {
    const at = key.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return key.endsWith(keys.at(-1) ?? '');
}

/** Outside JavaScript, a function's cases are named after it: `TestA/b`, `test_a[0]`, `test_a@db`. */
export function functionOf({ title }: Pick<Case, 'title'>): string {
  return title.replace(/([/[(@]| with data set ).*/s, '');
}

export function shownTitle({ suites, title }: Pick<Case, 'suites' | 'title'>): string {
  return suites.reduceRight((inner, suite) => (suite ? `${suite} › ${inner}` : inner), title);
}
