import Translate, { translate } from '@docusaurus/Translate';
import Commit from '@theme/Ledgerlight/Commit';
import Excerpt from '@theme/Ledgerlight/Excerpt';
import Time from '@theme/Ledgerlight/Time';
import type { DefectProof, LossProof, ProofStatus } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

const TONES = {
  PROVEN: 'lit',
  STALE: 'accepted',
  UNPROVEN: 'unclaimed',
  UNARMED: 'unclaimed',
  BROKEN: 'dark',
} as const;

export function ProofTag({ status }: { status: ProofStatus }): ReactNode {
  return (
    <span className="ledgerlight-tag" data-state={TONES[status]}>
      {status}
    </span>
  );
}

/** Each defect that was planted, and what caught it. */
export default function Proof({ proof }: { proof: LossProof }): ReactNode {
  return (
    <ul className="ledgerlight-rows">
      {proof.defects.map((defect) => (
        <li key={`${defect.source} ${defect.file} ${defect.name}`}>
          <span>
            <ProofTag status={defect.status} />
          </span>
          <div>
            <p>
              <bdi>{defect.name}</bdi> {defect.file && <code>{defect.file}</code>}
            </p>
            <p className="ledgerlight-detail">{defect.detail}</p>
            <Excerpt excerpt={defect.excerpt} />
            <p className="ledgerlight-facts">
              <span>{originOf(defect)}</span>
              {defect.caughtBy && (
                <span>
                  <Translate
                    id="ledgerlight.proof.caughtBy"
                    values={{ title: <q>{defect.caughtBy}</q> }}
                  >
                    {'caught by {title}'}
                  </Translate>
                </span>
              )}
              {defect.recordedAt && <Time at={defect.recordedAt} />}
              <Commit hash={defect.commit} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

function originOf({ source }: DefectProof): string {
  if (source === 'hand')
    return translate({ id: 'ledgerlight.proof.hand', message: 'planted by hand' });
  if (source === 'mutation') {
    return translate({ id: 'ledgerlight.proof.mutation', message: 'from a mutation report' });
  }
  return translate({ id: 'ledgerlight.proof.replay', message: 'declared break' });
}

/** The status alone, for a footer. */
export function ProofLine({ proof }: { proof?: LossProof }): ReactNode {
  if (!proof) return null;
  return (
    <p className="ledgerlight-muted">
      <Translate id="ledgerlight.proof.label">Seen to fail</Translate>{' '}
      <ProofTag status={proof.status} />
    </p>
  );
}
