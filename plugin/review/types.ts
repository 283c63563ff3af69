import type { Reason } from '../judgement.js';
import type { Loss, TestClaim } from '../ledger/types.js';

/** Mildest first. The last two need approval. */
export const SEVERITIES = ['SAFE', 'LOW', 'SUSPICIOUS', 'CRITICAL'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** One way in which a guard differs from what was approved. */
export interface Finding {
  rule: string;
  severity: Severity;
  /** A clause. It is published, so code belongs in `excerpt`. */
  message: string;
  file?: string;
  line?: number;
  /** Published only under `sourceExcerpts`. */
  excerpt?: { before: string; after: string };
  rejected?: Decision;
}

export function needsApproval({ severity }: Finding): boolean {
  return severity === 'SUSPICIOUS' || severity === 'CRITICAL';
}

export function describeFinding({ message, file, line }: Finding): string {
  return file ? `${message} (${file}${line ? `:${line}` : ''})` : message;
}

export function worstFirst(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** Who decided, when and why. It is published, so `by` is never an e-mail address. */
export interface Decision {
  by: string;
  /** ISO time. */
  at: string;
  reason: string;
  signed: boolean;
}

/** Where a loss, or one cited test, stands against its last approval. */
export interface Standing {
  approved?: Decision;
  /** Only those that await approval. */
  findings: Finding[];
}

/** How a ledger and its cited tests compare with their last approval. */
export interface LedgerReview {
  claims: Map<TestClaim, Comparison>;
  /** By loss id. */
  losses: Map<string, Comparison>;
  /** Approved losses that have left the ledger. Each has an entry in `losses`. */
  removed: Loss[];
}

export interface Comparison {
  standing: Standing;
  /** Why it is dark, if it is. */
  weakened?: Reason;
}
