import { expect, test } from 'vitest';
import { publishLedger } from '../../plugin/publish/publication.js';
import { setEnv } from '../support/remote.js';
import { workspace } from '../support/workspace.js';
import {
  claimResult,
  dark,
  entryOf,
  lit,
  MONDAY,
  OPTIONS,
  published,
  unclaimed,
} from './results.js';

test('an unlisted ledger has its pages, and is in no site-wide list, count, rank or history', async () => {
  const space = workspace();
  const { site, ledgers, details, history } = await published([
    entryOf(space, 'hidden', { L1: dark('UNRESOLVED') }, { unlisted: true }),
    entryOf(space, 'shop', { L1: unclaimed(), L2: lit(), L3: dark() }),
  ]);

  expect(ledgers.map(({ id }) => id)).toEqual(['hidden', 'shop']);
  expect(details[0]).toMatchObject({ page: '/losses/hidden/L1', history: [] });
  expect(site.summary).toEqual({ total: 3, lit: 1, dark: 1, unclaimed: 1 });
  expect(site.ledgers[0].losses.map(({ rank }) => rank)).toEqual([2, 1, 0]);
  expect(JSON.stringify([site, history])).not.toContain('hidden');
});

test('a loss knows its page and its neighbours in list order', async () => {
  const entry = entryOf(workspace(), 'été', { L9: lit(), L2: dark(), L5: lit() });
  const { details } = await published([entry], { route: '/x/losses/', trailingSlash: true });

  expect(details[1]).toMatchObject({
    page: '/x/losses/%C3%A9t%C3%A9/L2/',
    previous: { loss: 'L9', title: 'Loss L9 of été.', page: '/x/losses/%C3%A9t%C3%A9/L9/' },
    next: { loss: 'L5' },
  });
  expect([details[0].previous, details[2].next]).toEqual([undefined, undefined]);
});

test('a site expires with its oldest verdict, or never', async () => {
  const space = workspace();
  const entries = [
    entryOf(space, 'later', { L1: lit() }, { judgedAt: '2027-03-01T09:50:00.000Z' }),
    entryOf(space, 'earlier', { L1: lit() }),
  ];

  expect((await published(entries)).site).toMatchObject({
    judgedAt: MONDAY,
    expiresAt: '2027-03-08T09:30:00.000Z',
  });
  expect((await published(entries, { expiresAfter: false })).details[0].expiresAt).toBeNull();
});

test('cases are bounded, failures are kept first, and the rest are counted', async () => {
  const casesOf = (count, status) => [...Array(count)].map((_, n) => ({ title: `${n}`, status }));
  const cases = [...casesOf(1000, 'passed'), ...casesOf(4, 'skipped'), ...casesOf(2, 'failed')];
  const claims = [claimResult({ cases }), claimResult({ cases: casesOf(2, 'passed') })];
  const { ledgers, details } = await published([
    entryOf(workspace(), 'shop', { L1: dark('FAILED', { claims }) }),
  ]);

  const [onPanel] = ledgers[0].losses[0].claims;
  expect(onPanel.cases.map(({ status }) => status)).toEqual(['failed', 'failed', 'skipped']);
  expect(onPanel.casesLeftOut).toBe(1003);
  const [many, few] = details[0].claims;
  expect([many.cases.length, many.casesLeftOut, many.cases[0].status]).toEqual([
    150,
    856,
    'failed',
  ]);
  expect([few.cases.length, few.casesLeftOut]).toEqual([2, undefined]);
});

test('only a file that is in the repo is linked, at the judged commit', async () => {
  setEnv();
  const space = workspace({ 'lib/a b.ts': '' });
  const head = space.commit();
  space.git(['remote', 'add', 'origin', 'https://user:hunter2@github.com/acme/shop.git']);
  const claims = ['lib/a b.ts', 'lib/gone.ts', '../up.ts', space.path('lib/a b.ts')].map((file) =>
    claimResult({ claim: { kind: 'file', file, line: 1 } }),
  );
  const ledger = await publishLedger(entryOf(space, 'shop', { L1: lit({ claims }) }), OPTIONS);

  expect(ledger.losses[0].claims.map(({ href }) => href)).toEqual([
    `https://github.com/acme/shop/blob/${head}/lib/a%20b.ts`,
    undefined,
    undefined,
    undefined,
  ]);
  expect([ledger.route, ledger.losses[0].page]).toEqual([undefined, undefined]);
});
