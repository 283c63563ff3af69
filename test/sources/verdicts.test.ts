import { expect, test } from 'vitest';
import { ledgerOf } from '../support/ledger.js';
import { answer, cutOffMidway } from '../support/loopback.js';
import { gitHubProject, serveForTest } from '../support/remote.js';
import { testSource, vitestReport } from '../support/reports.js';

const report = (status) => vitestReport({ 'a.test.ts': { guards: status } });

async function project(claim = { test: 'a.test.ts', project: 'unit' }) {
  const files = { 'ledger.md': ledgerOf({ L1: [claim] }), 'a.test.ts': testSource('guards') };
  const { github, space, head } = await gitHubProject(files);
  const verify = async (source, args = [], env = {}) => {
    const flags = ['ledger.md', '--report', `unit=${source}`, '--wait', '0s', ...args];
    const run = await space.verify(flags, { env: { ...github.env, ...env } });
    return { ...run, ...run.result.losses[0].claims[0] };
  };
  return { github, head, verify };
}

test('a verdict from an artifact carries its run, and follows the newest one', async () => {
  const { github, head, verify } = await project();
  const run = github.addRun({ head_sha: head });
  github.addArtifact(run, 'unit-1', { 'unit.json': report('passed'), 'notes.txt': 'Hello' });
  expect(await verify('github:ci.yml/unit-*')).toMatchObject({
    code: 0,
    verdict: 'LIT',
    run: { commit: head, provenance: { workflow: 'ci.yml', runUrl: run.html_url } },
  });

  github.addArtifact(github.addRun({ head_sha: head }), 'unit-1', report('failed'));
  expect(await verify('github:ci.yml/unit-*')).toMatchObject({ code: 1, verdict: 'FAILED' });
});

test("a run's conclusion lights a claim however old it is, and a failure darkens it", async () => {
  const { github, head, verify } = await project({ light: 'ci.yml', project: 'unit' });
  const old = new Date(Date.now() - 30 * 24 * 3_600_000).toISOString();
  github.addRun({ head_sha: head, created_at: old, updated_at: old, run_started_at: old });
  expect(await verify('github:ci.yml')).toMatchObject({ code: 0, verdict: 'LIT' });
  github.addRun({ head_sha: head, conclusion: 'timed_out' });
  expect(await verify('github:ci.yml')).toMatchObject({ code: 1, verdict: 'FAILED' });
});

test.each([
  ['HTTP 401', answer(401)],
  ['expired', answer(410)],
  ['cut off', cutOffMidway],
])('one shard that fails with "%s" makes the claim NO-REPORT', async (cause, respond) => {
  const { github, head, verify } = await project();
  const run = github.addRun({ head_sha: head });
  github.addArtifact(run, 'unit-1', report('passed'));
  const { id } = github.addArtifact(run, 'unit-2', report('failed'));
  github.fail(new RegExp(`/${id}/zip`), respond);

  const outcome = await verify('github:ci.yml/unit-*');
  expect(outcome).toMatchObject({
    code: 2,
    verdict: 'NO-REPORT',
    detail: expect.stringContaining(cause),
    remedy: expect.any(String),
  });
  expect(outcome.stdout).not.toMatch(/secret|127\.0/);
  expect(outcome.stderr).not.toContain('secret');
});

test('an https source is read with the token that the flags name', async () => {
  const { verify } = await project();
  const server = await serveForTest((request, response) =>
    answer(request.headers['job-token'] ? 200 : 401, report('passed'))(request, response),
  );
  const flags = ['--token-env', 'unit=API_TOKEN', '--token-header', 'unit=JOB-TOKEN'];
  const outcome = await verify(`${server.url}/unit.json`, flags, { API_TOKEN: 'secret' });
  expect(outcome).toMatchObject({ code: 0, verdict: 'LIT' });
  expect(outcome.stdout).not.toMatch(/secret|127\.0/);
});
