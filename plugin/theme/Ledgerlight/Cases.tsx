import Translate, { translate } from '@docusaurus/Translate';
import Lamp, { stateOf } from '@theme/Ledgerlight/Lamp';
import type { CaseResult, PublishedClaim } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

const LAMPS = { passed: 'lit', failed: 'dark', skipped: 'unclaimed' } as const;

export default function Cases({
  claim,
  expired,
}: {
  claim: PublishedClaim;
  expired: boolean;
}): ReactNode {
  const { cases = [], casesLeftOut } = claim;
  if (cases.length === 0) return null;
  return (
    <ul className="ledgerlight-cases">
      {cases.map(({ title, status, on, durationMs, message }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: cases may share a title, and never move
        <li key={index}>
          <Lamp state={stateOf(LAMPS[status], expired)}>{wordFor(status)}</Lamp>
          <span dir="auto">
            {title} {on && <span className="ledgerlight-muted">{on}</span>}
          </span>
          <span className="ledgerlight-muted">{formatDuration(durationMs)}</span>
          {message && <pre>{message}</pre>}
        </li>
      ))}
      {casesLeftOut !== undefined && (
        <li className="ledgerlight-muted">
          <Translate id="ledgerlight.cases.more" values={{ count: casesLeftOut }}>
            {'and {count} more'}
          </Translate>
        </li>
      )}
    </ul>
  );
}

function wordFor(status: CaseResult['status']): string {
  if (status === 'passed') return translate({ id: 'ledgerlight.case.passed', message: 'passed' });
  if (status === 'failed') return translate({ id: 'ledgerlight.case.failed', message: 'failed' });
  return translate({ id: 'ledgerlight.case.skipped', message: 'skipped' });
}

function formatDuration(milliseconds: number | undefined): string {
  if (milliseconds === undefined) return '';
  if (milliseconds < 1) return '<1 ms';
  return milliseconds < 1000
    ? `${Math.round(milliseconds)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}
