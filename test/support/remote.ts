import { onTestFinished, vi } from 'vitest';
import { PACE } from '../../plugin/sources/remote/pace.js';
import { startFakeGitHub } from './fake-github.js';
import { serve } from './loopback.js';
import { workspace } from './workspace.js';

/** Sets variables for the current test, and hides those of any CI job that runs the tests. */
export function setEnv(variables = {}) {
  for (const name of Object.keys(process.env)) {
    if (/^(GITHUB_|GH_|CI_MERGE_)/.test(name)) vi.stubEnv(name, undefined);
  }
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Shortens the pauses of remote sources for the current test. */
export function hurry(pace = {}) {
  const usual = { ...PACE };
  Object.assign(PACE, { retryPauses: [1, 1], poll: 5, reuse: 0, ...pace });
  onTestFinished(() => Object.assign(PACE, usual));
}

export async function serveForTest(respond) {
  const server = await serve(respond);
  onTestFinished(() => server.close());
  return server;
}

/** A repository with one commit, and a loopback GitHub that the environment points at. */
export async function gitHubProject(files = { 'a.txt': '' }) {
  const github = await startFakeGitHub();
  onTestFinished(() => github.close());
  const space = workspace(files);
  const head = space.commit();
  setEnv(github.env);
  hurry();
  return { github, space, head };
}

/** Makes the current test part of an Actions run that this event started. */
export function inActionsRun(run, event = {}) {
  const runner = workspace({ 'event.json': JSON.stringify(event) });
  vi.stubEnv('GITHUB_RUN_ID', `${run.id}`);
  vi.stubEnv('GITHUB_EVENT_PATH', runner.path('event.json'));
}

/** Leaves the workspace on a pull request's merge commit. */
export function mergePullRequest(space) {
  space.git(['switch', '--quiet', '--create', 'feature']);
  const requestHead = space.commit('Propose');
  space.git(['switch', '--quiet', 'main']);
  const base = space.commit('Move on');
  space.git(['merge', '--quiet', '--no-ff', '--no-gpg-sign', '--no-edit', 'feature']);
  return { base, requestHead, merge: space.git(['rev-parse', 'HEAD']) };
}

/** What the current test writes to standard error, so far. */
export function captureStderr() {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([text]) => text).join('');
}
