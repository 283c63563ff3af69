import { expect, test } from 'vitest';
import { junit } from '../support/evidence.js';
import { ledgerOf } from '../support/ledger.js';
import { workspace } from '../support/workspace.js';

const NAMES = 'name="a" file="a.test.ts"';
const output = (megabytes) => `${'log ✓ '.repeat(127)}line\n`.repeat(megabytes * 1024);

test.each([
  ['many cases', () => Array(64).fill([NAMES, `<system-out>${output(1)}</system-out>`]), 'LIT'],
  ['one case', () => [[NAMES, `<system-err><![CDATA[${output(64)}]]></system-err>`]], 'LIT'],
  ['a failure', () => [[NAMES, `<failure>${output(64)}</failure>`]], 'FAILED'],
])('JUnit with more output in %s than the heap holds is read', async (_, cases, verdict) => {
  const { verify } = workspace({
    'a.test.ts': '',
    'ledger.md': ledgerOf({ L1: [{ test: 'a.test.ts', project: 'unit' }] }),
    'unit.xml': junit(cases()),
  });
  const env = { NODE_OPTIONS: '--max-old-space-size=48' };
  const { result } = await verify(['ledger.md', '--report', 'unit=unit.xml'], { env });
  expect(result.losses[0].claims[0].verdict).toBe(verdict);
});
