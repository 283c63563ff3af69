import type { Reason } from '../judgement.js';
import type { ProofRecord } from '../proof/types.js';

/** What came of planting a break. */
export interface Outcome extends Reason, Pick<ProofRecord, 'outcome' | 'caughtBy'> {
  reason?: InconclusiveReason;
  /** The runner's output, or a failure's text. For the terminal; never recorded. */
  output?: string;
}

type InconclusiveReason = keyof typeof REMEDIES;

const REMEDIES = {
  'no-runner': 'Cite a test or a light, and give its project or its light a --runner.',
  anchor: 'Make "replace" quote code that is in the file exactly once.',
  'red-baseline': 'Make the guard pass on the unbroken code first.',
  'empty-baseline':
    'Check that the runner runs {files}, and that its report names them, given --root.',
  timeout: 'Raise --timeout, or choose a break that does not hang.',
  'runner-failed': 'Check that the runner works by hand, and writes its report to {report}.',
  'does-not-load': 'Choose a break that leaves the code valid but wrong.',
  'did-not-run': 'Choose a break that lets the cited cases run to their end, without retries.',
  'wrong-failure': 'Check that this is the failure you meant, then correct "expect".',
};

export function inconclusive(reason: InconclusiveReason, detail: string, output?: string): Outcome {
  return { outcome: 'inconclusive', reason, detail, remedy: REMEDIES[reason], output };
}

export function caught(caughtBy: string): Outcome {
  return { outcome: 'caught', detail: `caught by "${caughtBy}"`, caughtBy };
}

export const MISSED: Outcome = {
  outcome: 'missed',
  detail: 'every cited guard still passed',
  remedy: 'Strengthen a cited test until it fails on this defect, or cite one that does.',
};
