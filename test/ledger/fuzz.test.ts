import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../plugin/errors.js';
import { parseLedger } from '../../plugin/ledger/read.js';
import { ledgerOf } from '../support/ledger.js';

const CLEAN = ledgerOf({
  L1: [{ test: 'a.test.ts', project: 'unit', on: ['x'] }, { commit: 'abc1234' }],
  L2: {
    covers: [{ file: 'a.ts' }, { symbol: 's', file: 'a.ts' }],
    accepted: { until: '2027-01-01', reason: 'r' },
  },
});

const SCRAPS = [
  '\n',
  '```',
  '~~~',
  '    ',
  '\t',
  '- ',
  ': ',
  '*a',
  '&a ',
  '!',
  '[',
  '{',
  '"',
  '<!--',
  '{/*',
  '> ',
  '|',
  '\0',
  '---\n',
  '? ',
  '<a>\n',
];

/** The ledger, or nothing when it is refused. Any other error fails the test. */
function read(markdown) {
  try {
    return parseLedger(markdown, `${process.cwd()}/ledger.md`);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test('a damaged ledger is read or refused, and never gives a claim with an empty key', () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(6),
    fc.oneof(fc.constantFrom(...SCRAPS), fc.string()),
  );
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
    const damaged = edits.reduce(
      (text, [at, cut, scrap]) => text.slice(0, at) + scrap + text.slice(at + cut),
      CLEAN,
    );
    const values =
      read(damaged)?.losses.flatMap(({ claims }) => claims.flatMap(Object.values)) ?? [];
    expect(values).not.toContain('');
  });
  fc.assert(property, { seed: 20270102, numRuns: 3000 });
});

test('a ledger cut off anywhere never keeps only some claims of a loss', () => {
  for (let length = 0; length < CLEAN.length; length += 1) {
    for (const { claims } of read(CLEAN.slice(0, length))?.losses ?? []) {
      expect([0, 2]).toContain(claims.length);
    }
  }
});
