import { expect, test, vi } from 'vitest';
import { answer } from '../support/loopback.js';
import {
  captureStderr,
  gitHubProject,
  hurry,
  inActionsRun,
  mergePullRequest,
} from '../support/remote.js';
import { contentsOf, failureOf, openIn } from '../support/sources.js';
import { workspace } from '../support/workspace.js';

const FORK = { full_name: 'stranger/shop' };
const EARLIER = '2020-05-01T08:00:00Z';
const LONG = { wait: 60_000 };

/** Each run uploads one artifact, so that a test can ask which run was read. */
async function project() {
  const { github, space, head } = await gitHubProject();
  const addRun = (fields = {}) => {
    const run = github.addRun({ head_sha: head, ...fields });
    github.addArtifact(run, 'unit', `${run.id}`);
    return run;
  };
  const open = (context) => openIn(space, 'github:ci.yml/unit', context);
  const chosen = async (context) => Number((await contentsOf(open(context)))['github:ci.yml/unit']);
  const docsRun = () => addRun({ workflow: 'docs.yml', status: 'in_progress' });
  return { github, space, head, addRun, open, chosen, docsRun };
}

test('the newest run for the commit is read, though it failed and an earlier one passed', async () => {
  const { addRun, chosen } = await project();
  const failed = addRun({ conclusion: 'failure' });
  addRun({ created_at: EARLIER });
  addRun({ head_sha: 'f'.repeat(40) });
  addRun({ workflow: 'other.yml' });
  expect(await chosen()).toBe(failed.id);
});

test('the newest run is found on a later page', async () => {
  const { addRun, chosen } = await project();
  for (let count = 0; count < 100; count++) addRun({ created_at: EARLIER });
  const newest = addRun();
  expect(await chosen()).toBe(newest.id);
});

test('a newest run that uploaded nothing is an error, not a reason to look further back', async () => {
  const { github, head, addRun, open } = await project();
  addRun({ created_at: EARLIER });
  const { id } = github.addRun({ head_sha: head, conclusion: 'cancelled' });
  expect((await failureOf(open())).message).toBe(`run ${id} of ci.yml has no artifact named unit`);
});

test('a commit with no run is an error at once, and not an absence', async () => {
  const { head, addRun, open } = await project();
  addRun({ head_sha: 'f'.repeat(40) });
  expect(await failureOf(open(LONG))).toMatchObject({
    message: `ci.yml has no run for commit ${head.slice(0, 7)}`,
    absent: false,
  });
});

test('an unfinished run is an error once the wait is over', async () => {
  const { addRun, open } = await project();
  captureStderr();
  addRun({ created_at: EARLIER });
  const { id } = addRun({ status: 'in_progress', conclusion: null });
  expect((await failureOf(open())).message).toBe(`run ${id} of ci.yml has not finished`);
  expect((await failureOf(open({ wait: 30 }))).message).toMatch(/has not finished after 30 ms$/);
});

test('a run is awaited from before it is listed until it finishes', async () => {
  const { github, addRun, chosen, docsRun } = await project();
  const stderr = captureStderr();
  const aFewMoreLooks = (asked = github.api.requests.length) =>
    vi.waitUntil(() => github.api.requests.length > asked + 3, { timeout: 30_000 });
  addRun({ head_sha: 'f'.repeat(40) });
  inActionsRun(docsRun());

  const waiting = chosen(LONG);
  await aFewMoreLooks();
  const run = addRun({ status: 'queued' });
  await aFewMoreLooks();
  expect(github.storage.requests).toEqual([]);
  run.status = 'completed';
  expect(await waiting).toBe(run.id);
  expect(stderr()).toBe('Waiting up to 1 minute for ci.yml to finish.\n');
});

test('a run that never appears is not awaited for the whole wait', async () => {
  const { addRun, open, docsRun } = await project();
  captureStderr();
  hurry({ runToAppear: 20 });
  addRun({ head_sha: 'f'.repeat(40) });
  inActionsRun(docsRun());
  expect((await failureOf(open({ wait: 3_600_000 }))).message).toContain('has no run');
});

test("a fork's run with our commit's hash is not believed", async () => {
  const { addRun, chosen } = await project();
  const ours = addRun({ created_at: EARLIER });
  addRun({ head_repository: FORK });
  addRun({ head_repository: null });
  expect(await chosen()).toBe(ours.id);
});

test("on a merge commit, the request's own run counts, from its own fork only", async () => {
  const { space, addRun, chosen, docsRun } = await project();
  const { base, requestHead } = mergePullRequest(space);
  const run = addRun({ head_sha: requestHead, head_repository: FORK, created_at: EARLIER });
  addRun({ head_sha: requestHead, head_repository: { full_name: 'another/shop' } });
  addRun({ head_sha: base });
  inActionsRun(docsRun(), { pull_request: { head: { sha: requestHead, repo: FORK } } });
  expect(await chosen()).toBe(run.id);
});

test('a later job reads its own run without waiting for it', async () => {
  const { addRun, chosen } = await project();
  const own = addRun({ status: 'in_progress', path: '.github/workflows/ci.yml@main' });
  addRun();
  inActionsRun(own);
  expect(await chosen(LONG)).toBe(own.id);
});

test('after workflow_run, the run that set it off is read', async () => {
  const { addRun, chosen, docsRun } = await project();
  const trigger = addRun({ head_repository: FORK });
  addRun();
  inActionsRun(docsRun(), { workflow_run: { id: trigger.id } });
  expect(await chosen()).toBe(trigger.id);
});

test("after workflow_run, a checkout of another commit than the run's is an error", async () => {
  const { head, addRun, open, docsRun } = await project();
  addRun();
  const { id } = addRun({ head_sha: 'f'.repeat(40) });
  inActionsRun(docsRun(), { workflow_run: { id } });
  expect(await failureOf(open())).toMatchObject({
    message: `run ${id} of ci.yml is for commit fffffff, but ${head.slice(0, 7)} is being built`,
    remedy: expect.stringContaining('github.event.workflow_run.head_sha'),
  });
});

test('sources that name one workflow share one look at it', async () => {
  const { github, space, addRun } = await project();
  hurry({ reuse: 60_000 });
  github.addArtifact(addRun(), 'e2e', '');
  await openIn(space, 'github:ci.yml/unit');
  await openIn(space, 'github:ci.yml/e2e');
  expect(github.api.requests.filter(({ url }) => !url.endsWith('/zip'))).toHaveLength(2);
});

test.each([
  ['success', 'lit'],
  ['failure', 'dark'],
  ['skipped', 'dark'],
  [null, 'dark'],
])('the conclusion %s is a %s light', async (conclusion, light) => {
  const { space, head, addRun } = await project();
  const run = addRun({ conclusion });
  const files = await openIn(space, 'github:ci.yml');
  expect(JSON.parse((await contentsOf(files))['github:ci.yml'])).toMatchObject({
    name: 'ci.yml',
    light,
    reportedAt: run.updated_at,
    commit: head,
  });
  expect(files[0].provenance.runId).toBe(run.id);
});

test('a run cannot read its own conclusion', async () => {
  const { space, addRun } = await project();
  inActionsRun(addRun({ status: 'in_progress' }));
  const error = await failureOf(openIn(space, 'github:ci.yml'));
  expect(error.message).toBe('ci.yml has no conclusion yet, because this build is part of it');
});

test('the repository may come from the origin remote, and the token from GH_TOKEN', async () => {
  const { github, space, addRun, chosen, open } = await project();
  const run = addRun();
  vi.stubEnv('GITHUB_REPOSITORY', undefined);
  vi.stubEnv('GITHUB_TOKEN', undefined);
  vi.stubEnv('GH_TOKEN', github.env.GITHUB_TOKEN);
  expect((await failureOf(open())).remedy).toContain('Set GITHUB_REPOSITORY');
  space.git(['remote', 'add', 'origin', 'git@github.example:acme/shop.git']);
  expect(await chosen()).toBe(run.id);
});

test.each([
  ['github:CI/unit', "github:CI/unit does not name a workflow's file"],
  ['github:ci.yml/', "github:ci.yml/ does not name a workflow's file"],
  ['github:typo.yml', 'the list of runs of typo.yml was not found (HTTP 404)'],
])('%s is an error, and not an absence', async (location, message) => {
  const { space } = await project();
  expect(await failureOf(openIn(space, location))).toMatchObject({ message, absent: false });
});

test('outside git there is no commit to look for', async () => {
  await project();
  const error = await failureOf(openIn(workspace(), 'github:ci.yml'));
  expect(error.message).toBe('github:ci.yml needs a commit to look for, and the repo has none');
});

test('a reply that is not the API is not quoted', async () => {
  const { github, open } = await project();
  github.fail(/runs/, answer(200, '<html>Sign in'));
  expect((await failureOf(open())).message).toBe(
    "the list of runs of ci.yml did not come in the form of GitHub's API",
  );
});
