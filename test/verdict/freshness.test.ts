import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judge, judgeAll, junit, playwrightReport } from '../support/evidence.js';
import { testSource, vitestReport } from '../support/reports.js';
import { workspace } from '../support/workspace.js';

const HOUR = 3_600_000;
const ago = (hours) => new Date(Date.now() - hours * HOUR);

/** A repo whose files were written, and committed, 100 hours ago. */
function shop() {
  const repo = workspace({
    'a.test.ts': testSource('a'),
    'lib/é a.ts': 'a',
    'other.ts': '',
    '.gitignore': 'r',
  });
  const touch = (name, hours) => utimesSync(repo.path(name), ago(hours), ago(hours));
  const commit = (hours) => repo.commit('Change', { GIT_COMMITTER_DATE: ago(hours).toISOString() });
  for (const name of ['a.test.ts', 'lib/é a.ts']) touch(name, 100);
  const judged = async (claim, options) =>
    (
      await judgeAll(repo.root, ['r'], [claim], {
        freshness: true,
        cites: ['lib/é a.ts'],
        ...options,
      })
    )[0];
  return {
    ...repo,
    head: commit(100),
    touch,
    commit,
    ran: (hours) =>
      repo.write({ r: vitestReport({ 'a.test.ts': { a: 'passed' } }, { startTime: +ago(hours) }) }),
    edit: (name, hours) => {
      repo.write({ [name]: `${repo.read(name)}\n` });
      touch(name, hours);
    },
    judged: (options) => judged({ test: 'a.test.ts' }, options),
    light: (fields, options) => {
      const light = { name: 'lint', light: 'lit', bit: 0, reportedAt: ago(1), ...fields };
      repo.write({ r: JSON.stringify([{ name: 'other', light: 'dark' }, light]) });
      return judged({ light: 'lint' }, options);
    },
  };
}

describe('a change after the run began', () => {
  test.each(['a.test.ts', 'lib/é a.ts'])('to %s is stale, committed or not', async (name) => {
    const repo = shop();
    repo.ran(5);
    repo.edit(name, 4);
    expect(await repo.judged()).toMatchObject({
      verdict: 'STALE',
      detail: expect.stringContaining(name),
    });
    repo.commit(3);
    expect((await repo.judged()).verdict).toBe('STALE');
    expect((await repo.judged({ freshness: false })).verdict).toBe('LIT');
  });

  test('that stashes what was tested is stale', async () => {
    const repo = shop();
    repo.edit('lib/é a.ts', 6);
    repo.ran(5);
    expect((await repo.judged()).verdict).toBe('LIT');
    repo.git(['stash', 'push', 'lib']);
    expect((await repo.judged()).verdict).toBe('STALE');
  });

  test('to a file that the loss does not cite is not', async () => {
    const repo = shop();
    repo.ran(5);
    repo.edit('other.ts', 4);
    expect((await repo.judged()).verdict).toBe('LIT');
  });

  test('is neither a fresh checkout nor committing what was tested', async () => {
    const repo = shop();
    repo.edit('a.test.ts', 6);
    repo.ran(5);
    repo.commit(4);
    repo.touch('lib/é a.ts', 0);
    expect((await repo.judged()).verdict).toBe('LIT');
  });

  test('goes by modification time alone outside git', async () => {
    const repo = shop();
    repo.remove('.git');
    repo.ran(5);
    repo.touch('a.test.ts', 4);
    expect((await repo.judged()).verdict).toBe('STALE');
  });
});

describe('age', () => {
  test.each([
    [23, {}, 'LIT'],
    [25, {}, 'STALE'],
    [25, { maxAge: 48 * HOUR }, 'LIT'],
    [2, { project: { maxAge: HOUR } }, 'STALE'],
    [-48, {}, 'STALE'],
  ])('a run %d hours ago with %j is %s', async (hours, options, verdict) => {
    const repo = shop();
    repo.ran(hours);
    expect((await repo.judged(options)).verdict).toBe(verdict);
  });

  test.each([
    [37, 'LIT'],
    [39, 'STALE'],
  ])('a time without a zone, %d hours ago, is %s', async (hours, verdict) => {
    const repo = shop();
    const timestamp = ago(hours).toISOString().slice(0, 19);
    repo.write({ r: junit(['name="a"'], `name="a.test.ts" timestamp="${timestamp}"`) });
    expect((await repo.judged()).verdict).toBe(verdict);
  });

  test("a report without a time takes its file's", async () => {
    const repo = shop();
    repo.write({ r: junit(['name="a"'], 'name="a.test.ts"') });
    repo.touch('r', 72);
    expect((await repo.judged()).detail).toBe(
      'the "p" report is 3 days old, past the limit of 1 day',
    );
  });
});

test('a report that names this commit does not age, and one that names another is stale', async () => {
  const repo = shop();
  repo.write({
    r: playwrightReport({ 'a.test.ts': [['a']] }, { metadata: { gitCommit: { hash: repo.head } } }),
  });
  repo.touch('r', 72);
  expect(await repo.judged()).toMatchObject({ verdict: 'LIT', run: { commit: repo.head } });
  repo.commit(1);
  expect((await repo.judged()).detail).toContain(`is for commit ${repo.head.slice(0, 7)}, not`);
});

describe('a light', () => {
  test.each([
    [{}, 'LIT'],
    [{ light: 'dark', bit: 1 }, 'FAILED'],
    [{ exitCode: 3 }, 'FAILED'],
    [{ light: 'amber' }, 'FAILED'],
    [{ light: 'dark', bit: 1, stale: true }, 'STALE'],
    [{ light: 'dark', bit: 1, stale: true, reportedAt: null }, 'NOT-RUN'],
    [{ light: null, bit: null, reportedAt: null }, 'NOT-RUN'],
    [{ name: 'lnit' }, 'NOT-RUN'],
    [{ commit: 'abcdef0123' }, 'STALE'],
  ])('with %j is %s', async (fields, verdict) => {
    expect((await shop().light(fields)).verdict).toBe(verdict);
  });

  test('ages even when it is tied to this commit', async () => {
    const repo = shop();
    expect((await repo.light({ commit: repo.head, reportedAt: ago(25) })).verdict).toBe('STALE');
  });

  test('is stale once a cited file changes after its command began', async () => {
    const repo = shop();
    repo.edit('lib/é a.ts', 2);
    expect((await repo.light({ startedAt: ago(3) })).verdict).toBe('STALE');
  });

  test('that is misspelt is dark, and says so', async () => {
    const files = { 'reports/l.json': '{"name":"lint","light":"Lit"}' };
    expect((await judge(files, { light: 'lint' })).detail).toContain('neither "lit" nor "dark"');
  });

  test("keeps its detail out of the verdict's reason", async () => {
    const { detail, remedy, message } = await shop().light({ light: 'dark', detail: 'hunter2' });
    expect([`${detail}${remedy}`.includes('hunter2'), message]).toEqual([false, 'hunter2']);
  });
});
