import { git } from '../repo/git.js';
import type { Repo } from '../repo/repo.js';
import { readGitHubEvent } from './github-event.js';

/** HEAD and, when HEAD is a pull request's merge commit, that request's head. None outside git. */
export async function commitsBeingBuilt(repo: Repo): Promise<string[]> {
  if (!repo.git) return [];
  const { head } = repo.git;
  const requestHead =
    readGitHubEvent().pull_request?.head?.sha ?? process.env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA;
  if (!requestHead || requestHead === head) return [head];

  // The event alone proves nothing: `pull_request_target` checks out the base branch.
  const [, ...mergedIn] = await parentsOf(repo, head);
  return mergedIn.includes(requestHead) ? [head, requestHead] : [head];
}

/** From the raw commit, because a shallow clone hides them from every other git command. */
async function parentsOf(repo: Repo, commit: string): Promise<string[]> {
  const raw = (await git(repo.root, ['cat-file', 'commit', commit])) ?? '';
  const [headers = ''] = raw.split('\n\n');
  return headers.match(/(?<=^parent )\w+$/gm) ?? [];
}
