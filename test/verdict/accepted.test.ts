import { afterEach, expect, test, vi } from 'vitest';
import { check } from '../../plugin/check.js';
import { readLedger } from '../../plugin/ledger/read.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { worstFirst } from '../../plugin/verdict/summary.js';
import { ledgerOf } from '../support/ledger.js';
import { workspace } from '../support/workspace.js';

afterEach(() => vi.useRealTimers());

const UNREPORTED = { test: 'a.test.ts', project: 'unit' };
const MISSING = { file: 'gone.ts' };
const accepted = { until: '2027-03-01', reason: 'The database moves next month.' };

async function judge(losses, now = '2027-02-01') {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(now) });
  const repo = workspace({ 'a.test.ts': '', 'ledger.md': ledgerOf(losses) });
  const [result] = await check([readLedger(repo.path('ledger.md'))], DEFAULT_SETTINGS);
  return result;
}

test('an accepted loss stays dark, and passes the gate through that UTC day and no longer', async () => {
  const losses = { L1: { covers: [UNREPORTED], accepted }, L2: { accepted } };
  const lastMoment = await judge(losses, '2027-03-01T23:59:59.999Z');
  expect(lastMoment.losses.map(({ verdict }) => verdict)).toEqual([
    'DARK-IN-PRACTICE',
    'UNCLAIMED',
  ]);
  expect(lastMoment.exitCode).toBe(0);

  const nextDay = await judge(losses, '2027-03-02T00:00:00Z');
  expect(nextDay.losses.map(({ passes }) => passes)).toEqual([false, false]);
  expect(nextDay.exitCode).toBe(1);
});

test('an acceptance must waive every dark claim, not just one', async () => {
  const covers = [UNREPORTED, MISSING];
  const { losses } = await judge({
    L1: { covers, accepted },
    L2: { covers, accepted: { ...accepted, verdicts: ['UNRESOLVED'] } },
  });
  expect(losses.map(({ passes }) => passes)).toEqual([false, true]);
});

test('a loss is headlined by its weakest claim, and lists put the worst first', async () => {
  const { losses } = await judge({
    L1: {},
    L2: [{ file: 'a.test.ts' }],
    L10: [UNREPORTED],
    L9: [UNREPORTED],
    L20: [{ file: 'a.test.ts' }, UNREPORTED, MISSING],
  });
  expect(losses.at(-1).headline).toBe('UNRESOLVED: gone.ts is not in the repo');
  expect(losses.toSorted(worstFirst).map(({ loss }) => loss)).toEqual([
    'L20',
    'L9',
    'L10',
    'L2',
    'L1',
  ]);
});
