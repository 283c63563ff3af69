import type { Judgement, Reason } from '../judgement.js';
import type { Provenance } from '../sources/types.js';

/** One run of one case, as results show it. */
export interface CaseResult {
  /** With its suites: `refunds › refuses too much`. */
  title: string;
  status: 'passed' | 'failed' | 'skipped';
  durationMs?: number;
  /** The runner's own project, such as `chromium`. */
  on?: string;
  /** Failure text. It often holds secrets, so it is published only on request. */
  message?: string;
}

/** When evidence was made, and from what. */
export interface Run {
  /** ISO time. */
  startedAt?: string;
  commit?: string;
  provenance?: Provenance;
}

/** The verdict on a test or light claim, with what it rests on. */
export interface EvidenceJudgement extends Judgement {
  cases?: CaseResult[];
  /** The oldest run that the claim rests on. */
  run?: Run;
  /** A file's or run's failure text, or a light's `detail`. Published only on request. */
  message?: string;
}

/** The evidence behind one project, as summaries show it. */
export interface ProjectSummary {
  name: string;
  reports: number;
  /** For people: `Vitest JSON`, `JUnit XML`, `light`. */
  formats: string[];
  passed: number;
  failed: number;
  skipped: number;
  /** Its oldest run. */
  run?: Run;
  /** Why it has no usable evidence. */
  problem?: Reason;
  /** A source could not be read, which is an error as well as a dark verdict. */
  unreadable: boolean;
}
