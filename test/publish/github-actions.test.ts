import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { check } from '../../plugin/check.js';
import { readLedgers } from '../../plugin/ledger/read.js';
import { reportToGitHubActions } from '../../plugin/publish/github-actions.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { ledgerOf } from '../support/ledger.js';
import { captureStderr, setEnv } from '../support/remote.js';
import { workspace } from '../support/workspace.js';

const LEDGER = 'a,b/ledger.md';

async function report(losses, { isPrivate = false, env = {}, earlier = '' } = {}) {
  const text = ledgerOf(losses, { repo: '..' });
  const space = workspace({ [LEDGER]: text, 'here.ts': '', 'summary.md': earlier });
  setEnv({
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: space.root,
    GITHUB_STEP_SUMMARY: space.path('summary.md'),
    ...env,
  });
  const [result] = await check(readLedgers([space.path(LEDGER)]), DEFAULT_SETTINGS);
  const stderr = captureStderr();
  await reportToGitHubActions([{ result, private: isPrivate }]);
  return {
    annotations: stderr().split('\n').filter(Boolean),
    summary: space.read('summary.md'),
    lineOf: (part) => text.split('\n').findIndex((line) => line.includes(part)) + 1,
  };
}

test('outside Actions nothing is written', async () => {
  const written = await report({ L1: [{ file: 'gone.ts' }] }, { env: { GITHUB_ACTIONS: '' } });
  expect(written).toMatchObject({ annotations: [], summary: '' });
});

test('each dark claim and unclaimed loss is annotated on its line, worst first', async () => {
  const { annotations, lineOf } = await report({
    L1: { title: 'Unguarded.' },
    L2: [{ file: 'here.ts' }],
    L3: [{ file: 'here.ts' }, { file: 'gone.ts' }, { file: 'lost.ts' }],
  });
  const at = (part) => `::error file=a%2Cb/ledger.md,line=${lineOf(part)},title=`;
  expect(annotations).toEqual([
    expect.stringContaining(`${at('gone.ts')}L3%3A Loss L3.::UNRESOLVED: `),
    expect.stringContaining(`${at('lost.ts')}L3%3A Loss L3.::UNRESOLVED: `),
    expect.stringContaining(`${at('Unguarded')}L1%3A Unguarded.::UNCLAIMED: `),
  ]);
});

test('an accepted loss is a warning, and says so', async () => {
  const accepted = { until: '2999-01-01', reason: 'Planned.' };
  const { annotations, summary } = await report({ L1: { accepted } });
  expect(annotations).toEqual([expect.stringMatching(/^::warning .*title=L1 \(accepted\)/)]);
  expect(summary).toContain('| L1 | UNCLAIMED (accepted) |');
});

test("a user's text cannot end an annotation or begin another", async () => {
  const { annotations } = await report({
    L1: { title: '100%0A, a::b', covers: [{ file: '5%.ts\n::notice::forged' }] },
  });
  expect(annotations).toHaveLength(1);
  expect(annotations[0]).toContain('title=L1%3A 100%250A%2C a%3A%3Ab::UNRESOLVED');
  expect(annotations[0]).toContain('%0Afile 5%25.ts ::notice::forged');
});

test("the summary lists every loss, and a user's text stays text in it", async () => {
  const title = '<img src=x> | [a](b) *c* \\|';
  const { summary } = await report(
    { L1: [{ file: 'here.ts' }], L2: { title: `\`${title}\`` } },
    { earlier: 'From an earlier command.' },
  );
  const html = new MarkdownIt({ html: true }).render(summary);
  expect(html).toContain('<p>From an earlier command.</p>\n<h3>Loss ledger: ledger</h3>');
  expect(html).toContain('2 losses: 1 lit, 0 dark-in-practice, 1 unclaimed.');
  expect(html).toContain('<td>&lt;img src=x&gt; | [a](b) *c* \\|</td>');
});

test('a private ledger gives only ids and verdicts', async () => {
  const losses = { L1: { title: 'A secret.', covers: [{ file: 'secret.ts' }] } };
  const { annotations, summary } = await report(losses, { isPrivate: true });
  expect(annotations).toEqual(['::error title=Private ledger::L1: DARK-IN-PRACTICE']);
  expect(summary).toContain('| L1 | DARK-IN-PRACTICE |\n');
  expect(summary).not.toMatch(/secret|ledger:/);
});

test("the summary stays within GitHub's limit, and keeps the dark losses", async () => {
  const lit = Array.from({ length: 40 }, (_, index) => [`L${index + 1}`, [{ file: 'here.ts' }]]);
  const { summary } = await report(
    { ...Object.fromEntries(lit), L41: [{ file: 'gone.ts' }] },
    { earlier: 'x'.repeat(2 ** 20 - 700) },
  );
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(2 ** 20);
  expect(summary.slice(-700)).toMatch(/L41 \| DARK.*The rest does not fit/s);
});

test('a summary that cannot be written is a warning', async () => {
  const env = { GITHUB_STEP_SUMMARY: workspace().path('missing/summary.md') };
  const { annotations } = await report({ L1: [{ file: 'here.ts' }] }, { env });
  expect(annotations).toEqual(['::warning ::The job summary could not be written.']);
});
