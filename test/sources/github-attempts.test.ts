import { expect, test } from 'vitest';
import { answer } from '../support/loopback.js';
import { gitHubProject } from '../support/remote.js';
import { contentsOf, failureOf, openIn } from '../support/sources.js';

const at = (minute) => new Date(Date.UTC(2020, 4, 1, 8, minute)).toISOString();

/** A first attempt in which `unit` and `e2e` ran side by side, and `late` after both. */
async function rerun() {
  const { github, space, head } = await gitHubProject();
  const run = github.addRun({ head_sha: head, run_started_at: at(0) });
  const job = (name, from, to, conclusion = 'success') =>
    github.addJob(run, name, { started_at: at(from), completed_at: to && at(to), conclusion });
  const upload = (name, minute) =>
    github.addArtifact(run, name, `minute ${minute}`, { created_at: minute && at(minute) });
  const attempt = (minute) =>
    Object.assign(run, { run_attempt: run.run_attempt + 1, run_started_at: at(minute) });
  job('unit', 0, 5);
  upload('unit', 4);
  job('e2e', 0, 6, 'failure');
  upload('e2e', 5);
  job('late', 7, 9);
  upload('late', 8);
  attempt(20);
  const open = (pattern) => openIn(space, `github:ci.yml/${pattern}`);
  const read = async (pattern) => Object.values(await contentsOf(open(pattern)));
  return { github, job, upload, attempt, open, read };
}

test.each(['failure', 'cancelled', 'timed_out', 'skipped', null])(
  'a job that ran again, to the conclusion %s, does not pass off its earlier artifact',
  async (conclusion) => {
    const { github, job, open } = await rerun();
    job('e2e', 21, conclusion && 22, conclusion);
    expect(await failureOf(open('e2e'))).toMatchObject({
      message:
        'github:ci.yml/e2e is from an earlier attempt of run 101, and the job "e2e", which may have made it, was run again and did not succeed',
      remedy: expect.stringContaining('Re-run all jobs'),
    });
    expect(github.storage.requests).toEqual([]);
  },
);

test.each([false, true])(
  "a re-run that succeeds keeps the other jobs' artifacts (those jobs listed again: %s)",
  async (isListedAgain) => {
    const { job, upload, read } = await rerun();
    if (isListedAgain) job('unit', 0, 5);
    job('e2e', 21, 25);
    upload('e2e', 24);
    expect(await read('*')).toEqual(['minute 24', 'minute 8', 'minute 4']);
  },
);

test('a second failure spares its own new artifact, and one that it cannot have made', async () => {
  const { job, upload, open, read } = await rerun();
  job('e2e', 21, 25, 'failure');
  upload('e2e', 24);
  expect(await read('e2e')).toEqual(['minute 24']);
  expect(await read('late')).toEqual(['minute 8']);
  expect((await failureOf(open('unit'))).message).toContain('the job "e2e"');
});

test('a job that ran again and uploaded nothing is seen, though it succeeded', async () => {
  const { job, open } = await rerun();
  job('late', 21, 22);
  expect((await failureOf(open('late'))).message).toContain('ran again without replacing it');
});

test('a later attempt clears a dead job only by running it', async () => {
  const { job, upload, attempt, open, read } = await rerun();
  job('e2e', 21, 22, 'cancelled');
  attempt(30);
  job('late', 31, 32);
  expect((await failureOf(open('unit'))).message).toContain('the job "e2e"');
  attempt(40);
  job('e2e', 41, 45);
  upload('e2e', 44);
  expect(await read('unit')).toEqual(['minute 4']);
});

test('after a re-run, an artifact with no time is not believed', async () => {
  const { upload, open } = await rerun();
  upload('undated', null);
  expect((await failureOf(open('undated'))).message).toContain('from an earlier attempt');
});

test('nor is an earlier one when the jobs cannot be listed', async () => {
  const { github, open } = await rerun();
  github.fail(/jobs/, answer(403));
  expect((await failureOf(open('unit'))).message).toContain('refused the list of jobs');
});
