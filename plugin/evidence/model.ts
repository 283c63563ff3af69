import type { Reason } from '../judgement.js';
import type { DeclaredTests } from '../repo/declared-tests.js';
import type { Light } from '../reports/light.js';
import type { MutationReport } from '../reports/mutation.js';
import type { CaseGroup, Failure, Moment } from '../reports/types.js';
import type { Provenance } from '../sources/types.js';
import type { ProjectSummary } from './types.js';

/** All that judging a test or light claim needs. Paths are as the ledgers cite them. */
export interface Evidence {
  /** Only those that were given a source. */
  projects: Map<string, ProjectEvidence>;
  /** Sorted by name. */
  summaries: ProjectSummary[];
  /** What each cited test file declares, where that may be more than its reports show. */
  declared: Map<string, DeclaredTests>;
  /** Epoch milliseconds, for the cited files that changed after the oldest run began. */
  changedAt: Map<string, number>;
  /** Empty outside git. */
  commitsBeingBuilt: string[];
}

export interface ProjectEvidence {
  /** Why it has no usable evidence. */
  problem?: Reason;
  /** Why its test reports are not to be used, although its lights are. */
  testProblem?: Reason;
  testReports: number;
  /** What the reports show of each cited test file. */
  sightings: Map<string, Sighting[]>;
  /** Set when a report holds cases that name no file: how to make it name them. */
  fileRemedy?: string;
  lights: LightSighting[];
  /** They hold source code: never publish one. */
  mutationReports: MutationReport[];
}

/** When evidence was made, and from which commit. */
export interface Origin {
  startedAt?: Moment;
  /** Every commit that the evidence, its light or its source names. They need not agree. */
  commits: string[];
  provenance?: Provenance;
}

/** What is true of a whole report, and so of every file in it. */
export interface TestRun extends Origin {
  failure?: Failure;
  filtered?: boolean;
  /** Its run was split into `total` shards, and this many of them were not supplied. */
  missingShards?: { missing: number; total: number };
}

export interface Sighting extends Omit<CaseGroup, 'owner'> {
  run: TestRun;
  /** Set when the report may mean another file: these, where they are in the repo. */
  rivals?: string[];
}

export interface LightSighting {
  light: Light;
  origin: Origin;
  reportedAt?: Moment;
  /** A workflow's conclusion is about a commit, and stays true of it. */
  isConclusion: boolean;
}
