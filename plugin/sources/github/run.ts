import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { formatDuration } from '../../duration.js';
import { SourceError } from '../errors.js';
import { readGitHubEvent } from '../github-event.js';
import { PACE } from '../remote/pace.js';
import { announce } from '../remote/progress.js';
import { type Api, getAll, getOne, Time } from './api.js';

const Repository = v.object({ full_name: v.string() });

const Run = v.object({
  id: v.number(),
  path: v.string(),
  head_sha: v.string(),
  status: v.nullable(v.string()),
  conclusion: v.nullable(v.string()),
  html_url: v.pipe(v.string(), v.regex(/^https?:\/\//)),
  created_at: Time,
  updated_at: Time,
  run_attempt: v.optional(v.number(), 1),
  /** Of its latest attempt. */
  run_started_at: v.nullish(Time),
  repository: Repository,
  head_repository: v.nullish(Repository),
});

const RunsPage = v.pipe(
  v.object({ workflow_runs: v.array(Run) }),
  v.transform((page) => page.workflow_runs),
);

export type Run = v.InferOutput<typeof Run>;

/**
 * The workflow's run for these commits, finished unless we are part of it. Its conclusion plays
 * no part in the choice: an earlier, greener run is never a fallback.
 */
export async function findRun(api: Api, workflow: string, commits: string[]): Promise<Run> {
  const [own, trigger] = await Promise.all(
    [process.env.GITHUB_RUN_ID, readGitHubEvent().workflow_run?.id].map((id) =>
      id ? runOfWorkflow(api, workflow, id) : undefined,
    ),
  );
  const given = own ?? trigger;
  if (given && !commits.includes(given.head_sha)) throw otherCommit(given, workflow, commits);
  if (own) return own;

  const began = Date.now();
  const look = (): Promise<Run | undefined> =>
    trigger ? runOfWorkflow(api, workflow, trigger.id) : newestRun(api, workflow, commits);
  let run = trigger ?? (await look());
  for (let looks = 1; run?.status !== 'completed'; looks++) {
    const left = began + patience(run, api.wait) - Date.now();
    if (left <= 0) throw run ? unfinished(run, workflow, api.wait) : noRun(workflow, commits);
    if (looks === 1)
      announce(`Waiting up to ${formatDuration(api.wait)} for ${workflow} to finish.`);
    await sleep(Math.min(PACE.poll, left));
    run = await look();
  }
  return run;
}

/** That run, if it is one of this workflow's. */
async function runOfWorkflow(
  api: Api,
  workflow: string,
  id: number | string,
): Promise<Run | undefined> {
  const run = await getOne(api, `runs/${id}`, `workflow run ${id}`, Run);
  // The path may end in `@ref`.
  return run.path.split('@')[0]?.endsWith(`/${workflow}`) ? run : undefined;
}

async function newestRun(api: Api, workflow: string, commits: string[]): Promise<Run | undefined> {
  const path = `workflows/${encodeURIComponent(workflow)}/runs?per_page=100&head_sha=`;
  const name = `the list of runs of ${workflow}`;
  const lists = await Promise.all(commits.map((sha) => getAll(api, path + sha, name, RunsPage)));
  const request = readGitHubEvent().pull_request?.head;
  // A fork can run any workflow under our commit's hash. Only the one being built is believed.
  const isTrusted = ({ head_repository: from, repository, head_sha }: Run): boolean =>
    from != null &&
    (from.full_name === repository.full_name ||
      (from.full_name === request?.repo?.full_name && head_sha === request.sha));
  return lists
    .flat()
    .filter((run) => commits.includes(run.head_sha) && isTrusted(run))
    .sort((a, b) => b.created_at - a.created_at || b.id - a.id)[0];
}

function patience(run: Run | undefined, wait: number): number {
  if (run) return wait;
  return process.env.GITHUB_RUN_ID ? Math.min(wait, PACE.runToAppear) : 0;
}

function short(commit = ''): string {
  return commit.slice(0, 7);
}

function noRun(workflow: string, commits: string[]): SourceError {
  return new SourceError(`${workflow} has no run for commit ${short(commits.at(-1))}`, {
    remedy: "Push the commit, and check that the workflow's triggers and path filters cover it.",
  });
}

function unfinished(run: Run, workflow: string, wait: number): SourceError {
  const waited = wait > 0 ? ` after ${formatDuration(wait)}` : '';
  return new SourceError(`run ${run.id} of ${workflow} has not finished${waited}`, {
    remedy: 'Build again when it has, or raise the wait setting.',
  });
}

function otherCommit(run: Run, workflow: string, commits: string[]): SourceError {
  const detail = `run ${run.id} of ${workflow} is for commit ${short(run.head_sha)}, but ${short(commits[0])} is being built`;
  return new SourceError(detail, {
    remedy:
      "Check out that run's commit. After workflow_run, set the checkout's ref to github.event.workflow_run.head_sha.",
  });
}
