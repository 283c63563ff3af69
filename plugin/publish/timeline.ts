import type { LedgerResult, Tally } from '../verdict/types.js';
import { HISTORY_VERSION, type History, type LossHistory } from './history.js';
import type { TrendPoint } from './types.js';

/** What one build adds to the history. */
interface Deploy {
  at: string;
  results: LedgerResult[];
  /** Ledgers whose past must go as well. */
  hiddenIds: string[];
}

type Step = LossHistory['changes'][number];

const COUNTED_AS = { LIT: 'lit', 'DARK-IN-PRACTICE': 'dark', UNCLAIMED: 'unclaimed' } as const;

const keyOf = (ledger: string, loss: string): string => `${ledger}/${loss}`;

export function extendHistory(previous: History | undefined, deploy: Deploy): History {
  const { results, hiddenIds } = deploy;
  const kept = previous?.losses.filter(({ ledger }) => !hiddenIds.includes(ledger)) ?? [];
  // A builder whose clock is behind must not put the present before the past.
  const latest = kept.flatMap(({ changes }) => changes.at(-1)?.at ?? []);
  const at = [deploy.at, ...latest].sort().at(-1) ?? deploy.at;
  const pasts = new Map(kept.map((past) => [keyOf(past.ledger, past.loss), past]));
  const steps = new Map<string, Step>();
  for (const { ledger, losses, commit } of results) {
    for (const { loss, verdict, cause } of losses) {
      const key = keyOf(ledger.id, loss);
      steps.set(key, { at, verdict, cause, commit });
      if (!pasts.has(key)) pasts.set(key, { ledger: ledger.id, loss, changes: [] });
    }
  }
  const losses = [...pasts].map(([key, past]) => ({
    ...past,
    changes: withStep(past.changes, steps.get(key) ?? { at, verdict: 'REMOVED' }),
  }));
  return { version: HISTORY_VERSION, losses };
}

export function stepsByLoss({ losses }: History): (ledger: string, loss: string) => Step[] {
  const pasts = new Map(losses.map((past) => [keyOf(past.ledger, past.loss), past.changes]));
  return (ledger, loss) => pasts.get(keyOf(ledger, loss)) ?? [];
}

/** When the present verdict began. A dark loss whose cause changed has been dark all along. */
export function sinceOf(steps: Step[]): string | undefined {
  const present = steps.at(-1)?.verdict;
  return steps[steps.findLastIndex(({ verdict }) => verdict !== present) + 1]?.at;
}

/** The counts after each deploy that changed them. */
export function trendOf({ losses }: History): TrendPoint[] {
  const moves = losses
    .flatMap(({ changes }) => changes.map((to, index) => ({ from: changes[index - 1], to })))
    .sort((a, b) => Date.parse(a.to.at) - Date.parse(b.to.at));

  const counts: Tally = { total: 0, lit: 0, dark: 0, unclaimed: 0 };
  const count = (step: Step | undefined, by: number): void => {
    if (!step || step.verdict === 'REMOVED') return;
    counts[COUNTED_AS[step.verdict]] += by;
    counts.total += by;
  };
  const points = new Map<string, TrendPoint>();
  for (const { from, to } of moves) {
    count(from, -1);
    count(to, 1);
    points.set(to.at, { at: to.at, ...counts });
  }
  return [...points.values()].filter((point, index, all) =>
    Object.values(COUNTED_AS).some((kind) => point[kind] !== all[index - 1]?.[kind]),
  );
}

function withStep(changes: Step[], step: Step): Step[] {
  const last = changes.at(-1);
  return last && stateOf(last) === stateOf(step) ? changes : [...changes, step];
}

function stateOf(step: Step): string {
  return ('cause' in step && step.cause) || step.verdict;
}
