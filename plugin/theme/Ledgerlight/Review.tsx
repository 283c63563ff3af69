import Translate from '@docusaurus/Translate';
import Excerpt from '@theme/Ledgerlight/Excerpt';
import Time from '@theme/Ledgerlight/Time';
import type { Decision, Standing } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** How a guard differs from what was last approved. */
export function Findings({ standing }: { standing: Standing | undefined }): ReactNode {
  if (!standing?.findings.length) return null;
  return (
    <ul className="ledgerlight-findings">
      {standing.findings.map(({ severity, message, file, line, excerpt, rejected }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: findings have no id, and never move
        <li key={index}>
          <span className="ledgerlight-tag" data-state="dark">
            {severity}
          </span>{' '}
          {message} {file && <code>{line ? `${file}:${line}` : file}</code>}
          <Excerpt excerpt={excerpt} />
          {rejected && (
            <p>
              <Translate id="ledgerlight.review.rejected" values={valuesOf(rejected)}>
                {'Rejected by {name}, {time}: {reason}'}
              </Translate>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Who last reviewed a guard, and when. */
export default function Review({ decision }: { decision: Decision | undefined }): ReactNode {
  if (!decision) return null;
  return (
    <p className="ledgerlight-muted">
      {decision.signed ? (
        <Translate id="ledgerlight.review.signed" values={valuesOf(decision)}>
          {'Last reviewed and signed by {name}, {time}: {reason}'}
        </Translate>
      ) : (
        <Translate id="ledgerlight.review.approved" values={valuesOf(decision)}>
          {'Last reviewed by {name}, {time}: {reason}'}
        </Translate>
      )}
    </p>
  );
}

function valuesOf({ by, at, reason }: Decision): Record<'name' | 'time' | 'reason', ReactNode> {
  return { name: <bdi>{by}</bdi>, time: <Time at={at} />, reason: <bdi>{reason}</bdi> };
}
