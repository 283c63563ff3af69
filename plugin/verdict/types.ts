import type { EvidenceJudgement, ProjectSummary } from '../evidence/types.js';
import type { Cause, LossVerdict } from '../judgement.js';
import type { Acceptance, Claim, Ledger } from '../ledger/types.js';
import type { LossProof } from '../proof/types.js';
import type { Standing } from '../review/types.js';

export interface ClaimResult extends EvidenceJudgement {
  claim: Claim;
  review?: Standing;
}

export interface LossResult {
  loss: string;
  title: string;
  /** The ledger line to look at: its weakest claim's, else its own. */
  line: number;
  verdict: LossVerdict;
  /** `<CAUSE>: <reason>`; empty when lit. */
  headline: string;
  cause?: Cause;
  remedy?: string;
  claims: ClaimResult[];
  /** `holds` is false once it has run out, or when it does not waive every cause. */
  accepted?: Acceptance & { holds: boolean };
  /** Lit, or accepted: the gate lets it through. */
  passes: boolean;
  proof?: LossProof;
  review?: Standing;
}

export interface Tally {
  total: number;
  lit: number;
  dark: number;
  unclaimed: number;
}

export interface LedgerResult {
  ledger: Ledger;
  /** The commit that was judged. */
  commit?: string;
  /** ISO time. */
  judgedAt: string;
  /** Sorted by name. */
  projects: ProjectSummary[];
  /** In list order. */
  losses: LossResult[];
  notes: string[];
  summary: Tally;
  /** 2 when a source could not be read, else 1 when a loss does not pass. */
  exitCode: 0 | 1 | 2;
}
