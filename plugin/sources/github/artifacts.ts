import escapeStringRegexp from 'escape-string-regexp';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { LIMITS } from '../../limits.js';
import { didYouMean, oneLine } from '../../words.js';
import { SourceError, tooLarge } from '../errors.js';
import { download } from '../remote/download.js';
import { downloadedFiles } from '../remote/downloaded-files.js';
import { PACE } from '../remote/pace.js';
import { withProgress } from '../remote/progress.js';
import { recentAnswers } from '../remote/reuse.js';
import type { Provenance, SourceFile } from '../types.js';
import { type Api, expired, getAll, requestTo, Time } from './api.js';
import { refuseLeftovers } from './attempts.js';
import { cachedByDigest, hasDigest } from './cache.js';

const Artifact = v.object({
  id: v.number(),
  name: v.string(),
  size_in_bytes: v.number(),
  expired: v.boolean(),
  created_at: v.nullish(Time),
  digest: v.nullish(v.pipe(v.string(), v.regex(/^sha256:[0-9a-f]{64}$/))),
});

const ArtifactsPage = v.pipe(
  v.object({ artifacts: v.array(Artifact) }),
  v.transform((page) => page.artifacts),
);

type Artifact = v.InferOutput<typeof Artifact>;

const recentListing = recentAnswers<Artifact[]>();
const inTurn = pLimit(PACE.downloadsAtOnce);

/** The files of the run's artifacts whose names fit the pattern. */
export async function openArtifacts(
  api: Api,
  run: Provenance,
  pattern: string,
  isRerun: boolean,
): Promise<SourceFile[]> {
  const { workflow, runId, startedAt } = run;
  const listed = await recentListing([api.base, runId, startedAt], () =>
    getAll(
      api,
      `runs/${runId}/artifacts?per_page=100`,
      `the list of artifacts of ${workflow}`,
      ArtifactsPage,
    ),
  );
  const artifacts = newestOfEachName(matching(listed, pattern, run), run);
  for (const artifact of artifacts) {
    if (artifact.expired) throw expired(nameOf(artifact, run));
    if (artifact.size_in_bytes > LIMITS.reportBytes) throw tooLarge(nameOf(artifact, run));
  }
  if (isRerun) {
    const uploads = artifacts.map((one) => ({ name: nameOf(one, run), at: one.created_at ?? 0 }));
    await refuseLeftovers(api, run, uploads);
  }

  // One failure spoils the source, so it calls off the other downloads.
  const others = new AbortController();
  const opening = artifacts.map(async (artifact) => {
    const name = nameOf(artifact, run);
    const fetching = inTurn(() => bytesOf(api, artifact, name, others.signal));
    return downloadedFiles(await withProgress(fetching), {
      name,
      identity: `${api.base}artifacts/${artifact.id}`,
      // As in a glob, a lone `*` does not say that its matches are reports.
      discovered: pattern === '*',
      modifiedAt: artifact.created_at ?? undefined,
      provenance: run,
    });
  });
  return (await Promise.all(opening).finally(() => others.abort())).flat();
}

/** An artifact's name cannot hold `*` or `?`. It often holds brackets, so those are literal. */
function matching(artifacts: Artifact[], pattern: string, run: Provenance): Artifact[] {
  const pieces = pattern
    .split(/\*+/)
    .map((piece) => escapeStringRegexp(piece).replaceAll('\\?', '.'));
  const wanted = new RegExp(`^${pieces.join('.*')}$`, 'su');
  const matches = artifacts.filter(({ name }) => wanted.test(name));
  if (matches.length > 0) return matches;
  const suggestion = didYouMean(
    pattern,
    artifacts.map(({ name }) => oneLine(name)),
  );
  throw new SourceError(`run ${run.runId} of ${run.workflow} has no artifact named ${pattern}`, {
    remedy: `Check that its job ran, and that it uploads its reports even when tests fail.${suggestion}`,
  });
}

/** Re-running one job leaves its earlier artifact in the list, at times with the higher id. */
function newestOfEachName(artifacts: Artifact[], run: Provenance): Artifact[] {
  const newest = new Map<string, Artifact>();
  for (const artifact of artifacts) {
    const rival = newest.get(artifact.name);
    if (!rival || rival.id === artifact.id || isNewer(artifact, rival, run)) {
      newest.set(artifact.name, artifact);
    }
  }
  return [...newest.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function isNewer(artifact: Artifact, rival: Artifact, run: Provenance): boolean {
  const [time, rivalTime] = [artifact.created_at, rival.created_at];
  if (time && rivalTime && time !== rivalTime) return time > rivalTime;
  throw new SourceError(`${nameOf(artifact, run)} was uploaded twice, in an unknown order`, {
    remedy: "Give each job's artifact its own name, and re-run all jobs.",
  });
}

function bytesOf(api: Api, artifact: Artifact, name: string, signal: AbortSignal): Promise<Buffer> {
  const { id, digest } = artifact;
  const isIntact = (body: Buffer): boolean => !digest || hasDigest(body, digest);
  const request = { ...requestTo(api, `artifacts/${id}/zip`, name), signal, isIntact };
  const fetchBody = async (): Promise<Buffer> => (await download(request)).body;
  return digest ? cachedByDigest(digest, fetchBody) : fetchBody();
}

function nameOf(artifact: Artifact, { workflow }: Provenance): string {
  return oneLine(`github:${workflow}/${artifact.name}`);
}
