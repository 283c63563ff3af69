import type { Reason } from '../judgement.js';
import { isFailing } from '../reports/cases.js';
import { momentOf } from '../reports/moment.js';
import type { ProjectSettings } from '../settings.js';
import type { SourceContext } from '../sources/types.js';
import { plural } from '../words.js';
import type { LightSighting, Origin, ProjectEvidence } from './model.js';
import { oldestRun, originOf } from './origin.js';
import { sightingsIn } from './place.js';
import { markMissingShards } from './shards.js';
import { readSources, reasonOf, type Supplied } from './supplied.js';
import type { Tree } from './tree.js';
import type { ProjectSummary } from './types.js';
import { applyVouching, type SuppliedRun } from './vouching.js';

export interface GatheredProject {
  evidence: ProjectEvidence;
  summary: ProjectSummary;
  origins: Origin[];
}

const NAME_THE_FILE =
  'Set the reporter to write the test file of each case, as a "file" attribute.';

export async function gatherProject(
  name: string,
  project: ProjectSettings,
  tree: Tree,
  context: SourceContext,
): Promise<GatheredProject> {
  try {
    return await gatherFrom(await readSources(project.sources, context), name, project, tree);
  } catch (error) {
    const { detail, remedy } = reasonOf(error);
    const problem = { detail: `the "${name}" report cannot be read: ${detail}`, remedy };
    const { evidence, summary } = await gatherFrom([], name, project, tree);
    return {
      evidence: { ...evidence, problem },
      summary: { ...summary, problem, unreadable: true },
      origins: [],
    };
  }
}

async function gatherFrom(
  supplied: Supplied[],
  name: string,
  { root, count = 0 }: ProjectSettings,
  tree: Tree,
): Promise<GatheredProject> {
  const runs = supplied.flatMap(runsIn);
  const lights = supplied.flatMap(lightsIn);
  markMissingShards(runs);
  const testProblem = await applyVouching(lights, runs);
  // A light beside test reports vouches for them, and must not stand in for a missing one.
  const reports = runs.length || supplied.filter(({ report }) => report.kind === 'lights').length;
  const problem = reports < count ? tooFew(name, reports, count) : undefined;
  const origins = [...runs.map(({ run }) => run), ...lights.map(({ origin }) => origin)];
  const nameless = runs.find(({ report }) =>
    report.groups.some(({ owner, cases }) => !owner && cases.some((test) => !isFailing(test))),
  );

  return {
    evidence: {
      problem,
      testProblem,
      testReports: runs.length,
      sightings: sightingsIn(runs, tree, root),
      fileRemedy: nameless && (nameless.report.fileRemedy ?? NAME_THE_FILE),
      lights,
      mutationReports: supplied.flatMap(({ report }) =>
        report.kind === 'mutation' ? [report] : [],
      ),
    },
    summary: {
      name,
      reports,
      formats: [...new Set(supplied.map(({ report }) => report.format))].sort(),
      ...countCases(runs),
      run: oldestRun(origins),
      problem: problem ?? testProblem,
      unreadable: false,
    },
    origins,
  };
}

function runsIn({ file, report }: Supplied): SuppliedRun[] {
  if (report.kind !== 'tests') return [];
  const { startedAt, commit, failure, filtered } = report;
  return [{ file, report, run: { ...originOf(file, startedAt, commit), failure, filtered } }];
}

function lightsIn({ file, report }: Supplied): LightSighting[] {
  if (report.kind !== 'lights') return [];
  return report.lights.map((light) => {
    const reportedAt = momentOf(light.reportedAt);
    return {
      light,
      origin: originOf(file, momentOf(light.startedAt) ?? reportedAt, light.commit),
      reportedAt,
      isConclusion: light.name === file.provenance?.workflow && !light.version,
    };
  });
}

/** A file that failed around its cases counts as one more failure, as runners count it. */
function countCases(runs: SuppliedRun[]): Pick<ProjectSummary, 'passed' | 'failed' | 'skipped'> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { cases, failure } of runs.flatMap(({ report }) => report.groups)) {
    if (failure) counts.failed++;
    for (const { status } of cases) {
      counts[status === 'passed' || status === 'skipped' ? status : 'failed']++;
    }
  }
  return counts;
}

function tooFew(name: string, reports: number, count: number): Reason {
  return {
    detail: `the "${name}" project has ${reports} of its ${plural(count, 'report')}`,
    remedy: 'Supply the report of every shard, or correct "--count" or the "count" option.',
  };
}
