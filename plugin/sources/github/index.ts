import type { Source } from '../../settings.js';
import { commitsBeingBuilt } from '../commits-being-built.js';
import { SourceError } from '../errors.js';
import { recentAnswers } from '../remote/reuse.js';
import type { Provenance, SourceContext, SourceFile } from '../types.js';
import { connect } from './api.js';
import { openArtifacts } from './artifacts.js';
import { conclusionOf } from './conclusion.js';
import { findRun, type Run } from './run.js';

const REFERENCE = /^github:([^/]+\.ya?ml)(?:\/([^/]+))?$/;

// Projects that name one workflow must see one run of it.
const recentRun = recentAnswers<Run>();

/** `github:ci.yml/unit-*` is those artifacts, and `github:ci.yml` the run's conclusion. */
export async function open(
  { location }: Source,
  { repo, wait }: SourceContext,
): Promise<SourceFile[]> {
  const [, workflow, pattern] = REFERENCE.exec(location) ?? [];
  if (!workflow) {
    throw new SourceError(`${location} does not name a workflow's file`, {
      remedy:
        "Write github:ci.yml/name for a run's artifacts, or github:ci.yml for its conclusion.",
    });
  }
  const commits = await commitsBeingBuilt(repo);
  if (commits.length === 0) {
    throw new SourceError(`${location} needs a commit to look for, and the repo has none`, {
      remedy: "Build from a git checkout, and check the ledger's repo setting.",
    });
  }

  const api = await connect(repo, wait);
  const question = [api.base, workflow, commits, wait];
  const run = await recentRun(question, () => findRun(api, workflow, commits));
  const provenance: Provenance = {
    workflow,
    runId: run.id,
    runUrl: run.html_url,
    commit: run.head_sha,
    startedAt: new Date(run.run_started_at ?? run.created_at).toISOString(),
  };
  if (!pattern) return conclusionOf(run, provenance);
  return openArtifacts(api, provenance, pattern, run.run_attempt > 1);
}
