import type { LightsReport } from './light.js';
import type { MutationReport } from './mutation.js';

export type Report = TestReport | LightsReport | MutationReport;

/** One run of a test runner, in the same shape whatever wrote it. */
export interface TestReport {
  kind: 'tests';
  /** For people: `Vitest JSON`. */
  format: string;
  groups: CaseGroup[];
  startedAt?: Moment;
  /** The commit that the report itself names. */
  commit?: string;
  /** The run failed around its cases, as in a global teardown. */
  failure?: Failure;
  /** The run chose among cases, and does not list the ones it left out. */
  filtered?: boolean;
  shard?: Shard;
  /** A group's file is where its cases were written, which may be a helper of the test file. */
  namesHelpers?: boolean;
  /** Set when some cases name no file: how to make this runner name it. */
  fileRemedy?: string;
}

/** The cases that a report puts under one file, class or package. */
export interface CaseGroup {
  owner?: Owner;
  cases: Case[];
  /** It failed around its cases, as on import or in a hook. */
  failure?: Failure;
  /** How many cases the report counts here without showing that they ran. */
  unlisted?: number;
}

/** A path as the runner's machine spelled it, or the name of a class, Go package or Rust binary. */
export interface Owner {
  by: 'path' | 'name';
  value: string;
}

export type Status = 'passed' | 'skipped' | 'failed' | 'flaky' | 'expected-failure' | 'unknown';

export interface Case {
  title: string;
  /** Outermost first. */
  suites: readonly string[];
  status: Status;
  durationMs?: number;
  /** The runner's own project, such as `chromium`. */
  on?: string;
  message?: string;
}

export interface Failure {
  message?: string;
}

/** A time, in epoch milliseconds. The true one may be up to `slack` later. */
export interface Moment {
  at: number;
  slack: number;
}

export interface Shard {
  current: number;
  total: number;
  /** Equal for the shards of one run, as far as the report tells. */
  leg: string;
}

/** Gives nothing for a value of another format, and throws for a damaged one of its own. */
export type JsonFormat = (json: object) => Report | undefined;
