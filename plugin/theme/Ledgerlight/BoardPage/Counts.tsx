import Lamp, { stateOf } from '@theme/Ledgerlight/Lamp';
import { type Row, VERDICT_FILTERS } from '@theme/Ledgerlight/rows';
import type { ReactNode } from 'react';

export interface Props {
  rows: Row[];
  expired: boolean;
  chosen: string;
  onChoose(verdict: string): void;
}

/** How many losses have each verdict. Each count is also that verdict's filter. */
export default function Counts({ rows, expired, chosen, onChoose }: Props): ReactNode {
  return (
    <div className="ledgerlight-counts">
      {(['lit', 'dark', 'unclaimed', 'accepted'] as const).map((verdict) => {
        const count = rows.filter(({ loss }) => VERDICT_FILTERS.get(verdict)?.(loss)).length;
        const state = stateOf(verdict, expired);
        return (
          <button
            key={verdict}
            type="button"
            className="ledgerlight-card"
            data-state={state}
            data-count={count}
            aria-pressed={chosen === verdict}
            onClick={() => onChoose(chosen === verdict ? '' : verdict)}
          >
            <strong>{count}</strong> <Lamp state={state} />
          </button>
        );
      })}
    </div>
  );
}
