import type { Reason } from '../judgement.js';
import type { Examination, Guard, IdentifiedFinding } from './examine.js';
import { needsApproval, worstFirst } from './types.js';

/** A finding once, with every loss that it touches. */
export type ListedFinding = IdentifiedFinding & { losses: string[] };

/** Worst first. */
export function listFindings(guards: Guard[]): ListedFinding[] {
  const listed = new Map<string, ListedFinding>();
  for (const { loss, findings } of guards) {
    for (const finding of findings) {
      const key = `${finding.id} ${finding.line}`;
      const losses = new Set(listed.get(key)?.losses).add(loss.id);
      listed.set(key, { ...finding, losses: [...losses] });
    }
  }
  return [...listed.values()].sort(worstFirst);
}

export function awaitingApproval(guards: Guard[]): ListedFinding[] {
  return listFindings(guards).filter(needsApproval);
}

/** What is wrong with the records, each cause once. Without `losses`, it darkens all of them. */
export function listDoubts({ doubt, guards }: Examination): (Reason & { losses?: string[] })[] {
  if (doubt) return [doubt];
  const listed = new Map<string, Reason & { losses: string[] }>();
  for (const { loss, doubt: reason } of guards) {
    if (!reason) continue;
    const losses = new Set(listed.get(reason.detail)?.losses).add(loss.id);
    listed.set(reason.detail, { ...reason, losses: [...losses] });
  }
  return [...listed.values()];
}
