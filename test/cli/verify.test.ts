import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ledgerOf } from '../support/ledger.js';
import { integrationReport, shopFiles, unitReport } from '../support/shop.js';
import { workspace } from '../support/workspace.js';

const LEDGER = 'site/docs/ledger.md';
const UNIT = ['--report', 'unit=reports/unit.json'];
const BOTH = [...UNIT, '--report', 'integration=reports/integration.json'];

/** The reports are written after the commit, as a test run's would be. */
function shop(losses) {
  const repo = workspace(shopFiles(losses));
  repo.commit();
  repo.write({
    'reports/unit.json': unitReport(),
    'reports/integration.json': integrationReport(),
  });
  return repo;
}

/** The verdict and detail of each claim, judged as one loss in `repo`. */
async function judge(repo, claims, config) {
  repo.write({ 'ledger.md': ledgerOf({ L1: claims }, config) });
  const { result } = await repo.verify(['ledger.md']);
  return result.losses[0].claims.map(
    ({ verdict, detail, remedy }) => `${verdict}: ${detail}. ${remedy}`,
  );
}

describe('the gate', () => {
  test('exits 1 for a missing report, naming the loss, the ledger line and the remedy', async () => {
    const { code, stdout } = await shop().cli(['verify', LEDGER, ...UNIT]);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /L8 {2}DARK-IN-PRACTICE.*\n {2}site\/docs\/ledger\.md:30: NO-REPORT: .*\n {2}Remedy: .*--report integration=/,
    );
    expect(stdout.trimEnd()).toMatch(/\n2 losses: 1 lit, 1 dark-in-practice, 0 unclaimed\.$/);
    expect(stdout).not.toContain('\u001b');
  });

  test('exits 0 with both reports, and prints the documented JSON', async () => {
    const repo = shop();
    const { code, result } = await repo.verify([LEDGER, ...BOTH]);
    expect(code).toBe(0);
    expect(result).toMatchObject({
      ledger: LEDGER,
      repo: repo.root,
      projectsWithReports: ['integration', 'unit'],
      notes: [],
      warnings: [],
      summary: { total: 2, lit: 2, dark: 0, unclaimed: 0 },
      exitCode: 0,
    });
    expect(result.losses[1]).toMatchObject({
      loss: 'L8',
      verdict: 'LIT',
      headline: '',
      claims: [
        {
          claim: { kind: 'test', test: 'test/erasure.test.ts', project: 'integration', line: 30 },
          verdict: 'LIT',
          detail: '2 of 2 cases passed in the "integration" report',
        },
      ],
    });
  });

  test('reads SKIPPED, 2 of 2, for a run that skipped the cited cases', async () => {
    const repo = shop();
    repo.write({ 'reports/integration.json': integrationReport('skipped') });
    const { code, result } = await repo.verify([LEDGER, ...BOTH]);
    expect([code, result.losses[1].headline]).toEqual([
      1,
      expect.stringMatching(/^SKIPPED: 2 of 2 /),
    ]);
  });

  test('exits 2 for a report that cannot be read, and still prints the verdicts', async () => {
    const repo = shop();
    repo.write({ 'reports/integration.json': integrationReport().slice(0, 200) });
    const { code, result, stderr } = await repo.verify([LEDGER, ...BOTH]);
    expect(code).toBe(2);
    expect(result.losses.map(({ cause }) => cause)).toEqual([undefined, 'NO-REPORT']);
    expect(stderr).toContain('reports/integration.json');
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('fails on a loss that nothing claims', async () => {
    const { code, result } = await workspace({ 'a.md': ledgerOf({ L1: {} }) }).verify(['a.md']);
    expect([code, result.losses[0].verdict]).toEqual([1, 'UNCLAIMED']);
    expect(result.notes).toEqual(['The repo is not in git, or has no commit yet.']);
  });

  test('gives an array for several ledgers, and the worst exit code', async () => {
    const repo = shop();
    repo.write({ 'other.md': ledgerOf({ L1: [{ file: 'gone.ts' }] }) });
    const { code, result } = await repo.verify([
      LEDGER,
      'other.md',
      ...BOTH,
      '--report',
      'spare=reports/unit.json',
    ]);
    expect([code, ...result.map(({ exitCode }) => exitCode)]).toEqual([1, 0, 1]);
    expect(result[0].notes).toEqual(['No claim uses the "spare" report.']);
  });

  test.each([
    [[], "missing required argument 'ledger.md'"],
    [[LEDGER, '--report', 'unit'], 'Give a name, "=" and a value'],
    [[LEDGER, '--max-age', '24'], 'Give a duration'],
    [[LEDGER, '--count', 'unit=2'], '--count names "unit", but no --report does'],
    [['lib/cooldown.ts'], 'lib/cooldown.ts: not a ledger'],
  ])('exits 2 for the arguments %j', async (args, message) => {
    const { code, stdout, stderr } = await shop().cli(['verify', ...args]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('keeps a title as text on a terminal', async () => {
    const title = 'Red \u001b[31m and `<script>{x}` "quoted"';
    const { stdout } = await workspace({ 'a.md': ledgerOf({ L1: { title } }) }).cli([
      'verify',
      'a.md',
    ]);
    expect(stdout).toContain('Red  [31m and <script>{x} "quoted"');
  });
});

describe('claims on the repo', () => {
  test('a path must be in the repo, and a wrong one gets a suggestion', async () => {
    const repo = shop();
    repo.write({ 'lib/cafe\u0301 menu.ts': '' });
    symlinkSync(repo.path('test'), repo.path('lib/outside'));
    const files = [
      'cooldown.ts',
      'café menu.ts',
      'cooldwn.ts',
      'Cooldown.ts',
      '../test/erasure.test.ts',
      'outside/erasure.test.ts',
      repo.path('lib/cooldown.ts'),
    ];
    expect(
      await judge(
        repo,
        files.map((file) => ({ file })),
        { repo: 'lib' },
      ),
    ).toEqual([
      expect.stringMatching(/^LIT/),
      expect.stringMatching(/^LIT/),
      expect.stringMatching(/^UNRESOLVED.*Did you mean cooldown\.ts\?/),
      expect.stringMatching(/^UNRESOLVED.*Did you mean cooldown\.ts\?/),
      ...Array(3).fill(expect.stringMatching(/^UNRESOLVED.*out of the repo/)),
    ]);
  });

  test('a symbol must be a whole word, outside comments', async () => {
    const repo = workspace({
      'a.ts':
        '// é lineNote\n/* blockNote */ const url = "http://x", $guard = 1, longName = 2; // url\n',
      'a.py': '# lineNote\n',
    });
    const claims = ['url', '$guard', 'guard', 'long', 'lineNote', 'blockNote'].map((symbol) => ({
      symbol,
      file: 'a.ts',
    }));
    expect(await judge(repo, [...claims, { symbol: 'lineNote', file: 'a.py' }])).toEqual(
      [
        /^LIT/,
        /^LIT/,
        /does not appear/,
        /does not appear/,
        /only in comments/,
        /only in comments/,
        /^LIT/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a commit must be an ancestor of HEAD, and a branch cannot stand in for one', async () => {
    const repo = workspace();
    const first = repo.commit('First');
    repo.git(['checkout', '-b', 'side']);
    const side = repo.commit('Side');
    repo.git(['checkout', 'main']);
    repo.commit('Second');
    repo.git(['branch', 'cafe1234']);
    const commits = [first, first.slice(0, 7).toUpperCase(), side, 'cafe1234'];
    expect(
      await judge(
        repo,
        commits.map((commit) => ({ commit })),
      ),
    ).toEqual(
      [/^LIT/, /^LIT/, /^UNRESOLVED.*not an ancestor/, /^UNRESOLVED.*not in the repo/].map(
        (pattern) => expect.stringMatching(pattern),
      ),
    );

    repo.git(['clone', '--depth=1', `file://${repo.root}`, 'shallow']);
    const [inShallow] = await judge(repo, [{ commit: first }], { repo: 'shallow' });
    expect(inShallow).toMatch(/^UNRESOLVED.*git fetch --unshallow.*fetch-depth: 0/);
  });
});
