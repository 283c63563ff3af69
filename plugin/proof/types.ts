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
