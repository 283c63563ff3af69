import type { TestClaim } from '../ledger/types.js';

/** Worst first. */
export const PROOF_STATUSES = ['BROKEN', 'UNARMED', 'UNPROVEN', 'STALE', 'PROVEN'] as const;

export type ProofStatus = (typeof PROOF_STATUSES)[number];

/** Whether a loss's guards have been seen to fail. */
export interface LossProof {
  status: ProofStatus;
  defects: DefectProof[];
}

/** A declared break, a defect planted by hand, or a mutant. */
export interface DefectProof {
  name: string;
  source: 'replay' | 'hand' | 'mutation';
  status: ProofStatus;
  /** A clause that explains the status. It is published, so it holds no code or failure text. */
  detail: string;
  file?: string;
  /** The code that was swapped. Published only under `sourceExcerpts`. */
  excerpt?: { before: string; after: string };
  /** The title of the case, or the name of the light, that caught it. */
  caughtBy?: string;
  /** ISO time of the record that decides the status. */
  recordedAt?: string;
  commit?: string;
}

/** What a proof was about. When any of it changes, the proof is stale. */
export interface Digests {
  /** Absent for a defect planted by hand. */
  break?: string;
  file?: string;
  /** Of the loss's test and light claims. */
  claims: string;
  /** By the cited test's path. */
  tests: Record<string, string>;
}

/** One file of `.ledgerlight/proofs`. */
export interface ProofRecord {
  version: 1;
  ledger: string;
  loss: string;
  name: string;
  source: 'replay' | 'hand';
  outcome: 'caught' | 'missed' | 'inconclusive';
  /** Why it is inconclusive. A later release may add reasons. */
  reason?: string;
  detail: string;
  caughtBy?: string;
  file?: string;
  /** ISO time. */
  recordedAt: string;
  commit?: string;
  digests: Digests;
}

/** A defect's records, beside the digests that it would get today. */
export interface DefectHistory {
  records: ProofRecord[];
  current: Digests;
}

/** What the repo and the reports hold about one loss's proof. */
export interface LossProofFacts {
  /** By name, and only those with a record. */
  breaks: Map<string, DefectHistory>;
  byHand: Map<string, DefectHistory>;
  kills: Kill[];
}

/** A mutant in a cited file that a test in a cited test file killed. */
export interface Kill {
  claim: TestClaim;
  /** The test's title with its suites, as the mutation report gives it. */
  killer: string;
  /** The path that the loss cites: `file`, or a folder around it. */
  cited: string;
  file: string;
  mutator: string;
  line: number;
  excerpt: { before: string; after: string };
  /** The mutated file or the test file, when it no longer matches the report's copy. */
  changed?: string;
}
