import * as v from 'valibot';
import { groupBy } from '../../group-by.js';
import { SourceError } from '../errors.js';
import { recentAnswers } from '../remote/reuse.js';
import type { Provenance } from '../types.js';
import { type Api, getAll, Time } from './api.js';

/** One execution of a job. A job that was run again has several, under one name. */
const Execution = v.object({
  name: v.string(),
  conclusion: v.nullable(v.string()),
  started_at: Time,
  completed_at: v.nullable(Time),
});

const JobsPage = v.pipe(
  v.object({ jobs: v.array(Execution) }),
  v.transform((page) => page.jobs),
);

type Execution = v.InferOutput<typeof Execution>;

export interface Upload {
  name: string;
  /** Epoch milliseconds. */
  at: number;
}

const recentJobs = recentAnswers<Execution[]>();

/** For a run that was re-run: throws if a job ran again and may have left its old artifact. */
export async function refuseLeftovers(api: Api, run: Provenance, uploads: Upload[]): Promise<void> {
  const { workflow, runId, startedAt } = run;
  const earlier = uploads.filter(({ at }) => at <= Date.parse(startedAt));
  if (earlier.length === 0) return;

  const path = `runs/${runId}/jobs?filter=all&per_page=100`;
  const executions = await recentJobs([api.base, runId, startedAt], () =>
    getAll(api, path, `the list of jobs of ${workflow}`, JobsPage),
  );
  const newestFirst = executions.toSorted((a, b) => b.started_at - a.started_at);
  const jobs = [...groupBy(newestFirst, ({ name }) => name).values()];
  for (const upload of earlier) {
    const cause = doubtAbout(upload, jobs);
    if (!cause) continue;
    throw new SourceError(
      `${upload.name} is from an earlier attempt of run ${runId}, and ${cause}`,
      {
        remedy: 'Re-run all jobs, and have each upload its reports even when tests fail.',
      },
    );
  }
}

/** GitHub does not say which job made an artifact: it may be any that was running at the time. */
function doubtAbout({ at }: Upload, jobs: Execution[][]): string | undefined {
  const running = jobs.filter((job) =>
    job.some(({ started_at, completed_at }) => started_at <= at && at <= (completed_at ?? at)),
  );
  const makers = running.length > 0 ? running : jobs;
  const ranAgain = makers.flatMap(([latest]) => (latest && latest.started_at > at ? latest : []));
  const unsound = ranAgain.find(({ conclusion }) => conclusion !== 'success');
  if (unsound) {
    return `the job "${unsound.name}", which may have made it, was run again and did not succeed`;
  }
  return ranAgain.length === makers.length ? 'its job ran again without replacing it' : undefined;
}
