import Cases from '@theme/Ledgerlight/Cases';
import Lamp, { stateOf } from '@theme/Ledgerlight/Lamp';
import { Findings } from '@theme/Ledgerlight/Review';
import Run from '@theme/Ledgerlight/Run';
import type { Claim, PublishedClaim, PublishedLoss } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export interface Props {
  loss: PublishedLoss;
  expired: boolean;
  /** More facts for one claim's last line. */
  factsOf?: (claim: PublishedClaim) => ReactNode;
}

/** What a claim cites: a path, a symbol, a hash or a light's name. */
export function subjectOf(claim: Claim): string {
  return String(claim[claim.kind as keyof Claim]);
}

export function fileOf(claim: Claim): string | undefined {
  if (claim.kind === 'test') return claim.test;
  return 'file' in claim ? claim.file : undefined;
}

export default function Claims({ loss, expired, factsOf }: Props): ReactNode {
  if (loss.claims.length === 0) return null;
  return (
    <ul className="ledgerlight-rows">
      {loss.claims.map((result, index) => {
        const { verdict, detail, remedy, run, message, review } = result;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a claim may be repeated, and never moves
          <li key={index}>
            <Lamp state={stateOf(verdict === 'LIT' ? 'lit' : 'dark', expired)}>{verdict}</Lamp>
            <div>
              <Citation {...result} />
              <p className="ledgerlight-detail">{detail}</p>
              {remedy && remedy !== loss.remedy && <p className="ledgerlight-detail">{remedy}</p>}
              {message && <pre>{message}</pre>}
              <Findings standing={review} />
              <Cases claim={result} expired={expired} />
              {(run || factsOf) && (
                <p className="ledgerlight-facts">
                  <Run run={run} />
                  {factsOf?.(result)}
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function Citation({ claim, href }: PublishedClaim): ReactNode {
  const file = fileOf(claim);
  const path = file && <code>{file}</code>;
  return (
    <p className="ledgerlight-citation">
      <span className="ledgerlight-muted">{claim.kind}</span>{' '}
      {subjectOf(claim) !== file && <code>{subjectOf(claim)}</code>}{' '}
      {href ? <a href={href}>{path}</a> : path}{' '}
      {claim.kind === 'test' && claim.case && <q dir="auto">{claim.case}</q>}{' '}
      {claim.kind === 'test' && claim.on && (
        <span className="ledgerlight-muted">{claim.on.join(', ')}</span>
      )}
    </p>
  );
}
