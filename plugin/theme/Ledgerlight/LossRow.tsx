import type { Props as PanelProps } from '@theme/Ledgerlight/Panel';
import { ProofTag } from '@theme/Ledgerlight/Proof';
import Standing from '@theme/Ledgerlight/Standing';
import type { ReactNode } from 'react';

export interface Props extends PanelProps {
  showsLedger: boolean;
  /** The cited files that a search found. */
  matches?: string;
}

export default function LossRow({ ledger, loss, expired, showsLedger, matches }: Props): ReactNode {
  return (
    <tr>
      <td>
        <Standing loss={loss} expired={expired} />
      </td>
      <td>
        <a className="ledgerlight-title" href={loss.page}>
          <b>{loss.loss}</b> <bdi>{loss.title}</bdi>
        </a>
        {loss.headline && <p className="ledgerlight-detail">{loss.headline}</p>}
        {matches && (
          <p className="ledgerlight-detail">
            <code>{matches}</code>
          </p>
        )}
      </td>
      <td className="ledgerlight-muted">
        {showsLedger && <bdi>{ledger.title}</bdi>}{' '}
        {loss.proof && <ProofTag status={loss.proof.status} />}
      </td>
    </tr>
  );
}
