import { pathToFileURL } from 'node:url';
import { beforeEach, expect, test, vi } from 'vitest';
import { openRepo } from '../../plugin/repo/repo.js';
import { commitsBeingBuilt } from '../../plugin/sources/commits-being-built.js';
import { inActionsRun, mergePullRequest, setEnv } from '../support/remote.js';
import { workspace } from '../support/workspace.js';

beforeEach(() => setEnv());

const commitsIn = async (space) => commitsBeingBuilt(await openRepo(space.root));
const forRequest = (sha) => inActionsRun({ id: 1 }, { pull_request: { head: { sha } } });

function merged() {
  const space = workspace();
  space.commit();
  return { space, ...mergePullRequest(space) };
}

test('outside git no commit is being built', async () => {
  expect(await commitsIn(workspace())).toEqual([]);
});

test('an ordinary merge commit stands only for itself', async () => {
  const { space, merge } = merged();
  vi.stubEnv('GITHUB_EVENT_PATH', space.path('missing.json'));
  expect(await commitsIn(space)).toEqual([merge]);
});

test("a pull request's head counts on its merge commit, in a shallow clone too", async () => {
  const { space, merge, requestHead } = merged();
  const clone = workspace();
  clone.git(['clone', '--quiet', '--depth=1', pathToFileURL(space.root).href, '.']);
  forRequest(requestHead);
  expect(await commitsIn(clone)).toEqual([merge, requestHead]);
});

test("GitLab's merged results count in the same way", async () => {
  const { space, merge, requestHead } = merged();
  vi.stubEnv('CI_MERGE_REQUEST_SOURCE_BRANCH_SHA', requestHead);
  expect(await commitsIn(space)).toEqual([merge, requestHead]);
});

test("a request's head does not count on its base, or on a commit made on top of it", async () => {
  const { space, base, requestHead } = merged();
  forRequest(requestHead);
  space.git(['checkout', '--quiet', base]);
  expect(await commitsIn(space)).toEqual([base]);
  space.git(['checkout', '--quiet', requestHead]);
  const later = space.commit(`Fix\n\nparent ${requestHead}`);
  expect(await commitsIn(space)).toEqual([later]);
});
