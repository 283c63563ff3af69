import Translate from '@docusaurus/Translate';
import Commit from '@theme/Ledgerlight/Commit';
import Lamp, { stateOf } from '@theme/Ledgerlight/Lamp';
import Time from '@theme/Ledgerlight/Time';
import type { Change } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

const LAMPS = { LIT: 'lit', 'DARK-IN-PRACTICE': 'dark', UNCLAIMED: 'unclaimed' } as const;

export default function History({
  changes,
  expired,
}: {
  changes: Change[];
  expired: boolean;
}): ReactNode {
  if (changes.length === 0) return null;
  return (
    <section>
      <h2>
        <Translate id="ledgerlight.loss.history">History</Translate>
      </h2>
      <div className="ledgerlight-card">
        <ol className="ledgerlight-rows" reversed>
          {[...changes].reverse().map(({ at, verdict, cause, commit }) => (
            <li key={at}>
              <Lamp state={stateOf(LAMPS[verdict], expired)}>{cause ?? verdict}</Lamp>
              <p className="ledgerlight-facts">
                <Time at={at} />
                <Commit hash={commit} />
              </p>
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
