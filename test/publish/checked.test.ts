import { expect, test } from 'vitest';
import { check } from '../../plugin/check.js';
import { readLedgers } from '../../plugin/ledger/read.js';
import { staticFiles } from '../../plugin/publish/files.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { ledgerOf } from '../support/ledger.js';
import { testSource, vitestReport } from '../support/reports.js';
import { workspace } from '../support/workspace.js';
import { published } from './results.js';

async function checked(space, ledgers, reports) {
  const projects = Object.entries(reports).map(([name, location]) => [
    name,
    { sources: [{ location, baseDir: space.root }] },
  ]);
  const settings = { ...DEFAULT_SETTINGS, projects: new Map(projects) };
  return check(await readLedgers(ledgers.map(space.path)), settings);
}

/** The files of a site that publishes `shop.md`, and was judged together with `private.md`. */
async function shopFiles(space) {
  const cites = (name, project = 'unit') => [{ test: `test/${name}.test.ts`, project }];
  space.write({
    'shop.md': ledgerOf({ L1: cites('a'), L2: cites('b') }),
    'private.md': ledgerOf({ L1: cites('a', 'pentest') }),
    'test/a.test.ts': testSource('holds'),
    'test/b.test.ts': testSource('breaks'),
  });
  const cases = { 'test/a.test.ts': { holds: 'passed' }, 'test/b.test.ts': { breaks: 'failed' } };
  space.write({ 'unit.json': vitestReport(cases) });
  const reports = { unit: 'unit.json', pentest: 'unit.json' };
  const [result] = await checked(space, ['shop.md', 'private.md'], reports);
  return staticFiles(await published([{ result, title: 'Shop', unlisted: false }]));
}

test('a project that only a private ledger cites is in no file', async () => {
  const files = await shopFiles(workspace());

  expect(JSON.parse(files.get('shop.json')).projects).toMatchObject([{ name: 'unit', failed: 1 }]);
  expect([...files.values()].join()).not.toContain('pentest');
});

test('another ledger can cite the published files as lights', async () => {
  const files = await shopFiles(workspace());
  const cites = (light) => [{ light, project: 'upstream' }];
  const space = workspace({
    'ledger.md': ledgerOf({ L1: cites('shop--L1'), L2: cites('shop--L2'), L3: cites('index') }),
    'lights/L1.json': files.get('shop/L1.json'),
    'lights/L2.json': files.get('shop/L2.json'),
    'lights/index.json': files.get('index.json'),
  });
  const [{ losses }] = await checked(space, ['ledger.md'], { upstream: 'lights' });

  expect(losses.map(({ claims }) => claims[0].verdict)).toEqual(['LIT', 'FAILED', 'FAILED']);
});
