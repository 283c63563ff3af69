import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../plugin/check.js';
import { readLedger } from '../../plugin/ledger/read.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { ledgerOf } from '../support/ledger.js';
import { projectRoot, workspace } from '../support/workspace.js';

const fixture = (name) => readFileSync(join(projectRoot, 'fixtures/mutation', name), 'utf8');
const SOURCES = [
  'lib/cooldown.js',
  'lib/refund.js',
  'test/cooldown.test.js',
  'test/refund.test.js',
];
const sourcesIn = (folder) =>
  Object.fromEntries(SOURCES.map((name) => [folder + name, fixture(name)]));

const cooldownTest = { test: 'test/cooldown.test.js', project: 'unit' };
const cooldown = { symbol: 'inCooldown', file: 'lib/cooldown.js' };

async function judge(claims, files = {}, settings = {}) {
  const space = workspace({
    ...sourcesIn(''),
    'ledger.md': ledgerOf({ L1: claims }),
    'reports/unit.json': fixture('vitest.json'),
    'reports/mutation.json': fixture('mutation.json'),
    ...files,
  });
  const projects = new Map([['unit', { sources: [{ location: 'reports', baseDir: space.root }] }]]);
  const all = { ...DEFAULT_SETTINGS, projects, freshness: false, ...settings };
  return (await check([readLedger(space.path('ledger.md'))], all))[0].losses[0];
}

describe('a StrykerJS report', () => {
  test('proves a loss whose cited test killed a mutant in its cited file', async () => {
    const loss = await judge([cooldownTest, cooldown]);
    expect(loss.verdict).toBe('LIT');
    expect(loss.proof).toEqual({
      status: 'PROVEN',
      defects: [
        {
          name: 'BlockStatement mutant on line 3',
          source: 'mutation',
          status: 'PROVEN',
          detail: 'a cited test killed it',
          file: 'lib/cooldown.js',
          excerpt: { before: '{\n  return days < COOLDOWN;\n}', after: '{}' },
          caughtBy: 'the cooldown holds on the boundary day',
        },
      ],
    });
  });

  test.each(['lib/cooldown.js', 'test/cooldown.test.js'])(
    'stops proving it when %s changes, though not for its line endings',
    async (name) => {
      const statusWith = async (text) =>
        (await judge([cooldownTest, cooldown], { [name]: text })).proof.status;
      expect(await statusWith(fixture(name).replace('14', '15'))).toBe('STALE');
      expect(await statusWith(fixture(name).replaceAll('\n', '\r\n'))).toBe('PROVEN');
    },
  );

  test.each([
    ['a cited case', [{ ...cooldownTest, case: 'ends after it' }, cooldown], 'PROVEN'],
    ['a cited folder', [cooldownTest, { file: 'lib/' }], 'PROVEN'],
    [
      'a case that killed nothing',
      [{ ...cooldownTest, case: 'is a function' }, cooldown],
      undefined,
    ],
    [
      'a test that only reached the file',
      [{ ...cooldownTest, test: 'test/refund.test.js' }, { file: 'lib' }],
      undefined,
    ],
    ['a kill in a file that is not cited', [cooldownTest, { file: 'lib/refund.js' }], undefined],
    ["another project's test", [{ ...cooldownTest, project: 'e2e' }, cooldown], undefined],
  ])('with %s gives the right proof', async (_, claims, status) => {
    expect((await judge(claims)).proof?.status).toBe(status);
  });

  test("credits its own package, and not another's files of the same names", async () => {
    const moved = (name) =>
      fixture(name).replaceAll('harbour/harbour', 'harbour/harbour/packages/a');
    const files = {
      ...sourcesIn('packages/a/'),
      'reports/unit.json': moved('vitest.json'),
      'reports/mutation.json': moved('mutation.json'),
    };
    const inPackage = [
      { ...cooldownTest, test: `packages/a/${cooldownTest.test}` },
      { file: 'packages/a/lib/cooldown.js' },
    ];
    expect((await judge(inPackage, files)).proof.status).toBe('PROVEN');
    expect((await judge([cooldownTest, cooldown], files)).proof).toBeUndefined();
  });

  test('does not satisfy requireProof', async () => {
    const loss = await judge([cooldownTest, cooldown], {}, { requireProof: true });
    expect(loss.headline).toBe('UNPROVEN: proof is required, and this loss declares no break');
  });
});
