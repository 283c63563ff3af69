import Link from '@docusaurus/Link';
import Translate from '@docusaurus/Translate';
import Claims from '@theme/Ledgerlight/Claims';
import { stateOf } from '@theme/Ledgerlight/Lamp';
import { ProofLine } from '@theme/Ledgerlight/Proof';
import Reason from '@theme/Ledgerlight/Reason';
import Review from '@theme/Ledgerlight/Review';
import Standing from '@theme/Ledgerlight/Standing';
import { AsOf } from '@theme/Ledgerlight/Time';
import type { LedgerHeading, PublishedLoss } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export interface Props {
  ledger: LedgerHeading;
  loss: PublishedLoss;
  expired: boolean;
}

/** A lit loss is one line that opens to its evidence. Any other is open, and leads with why. */
export default function Panel({ ledger, loss, expired }: Props): ReactNode {
  return (
    <details
      className="ledgerlight-panel"
      data-loss={loss.loss}
      data-verdict={loss.verdict}
      data-state={stateOf(loss.lamp, expired)}
      open={loss.verdict !== 'LIT'}
    >
      <summary>
        <Standing loss={loss} expired={expired} />
        <span className="ledgerlight-title">
          <b>{loss.loss}</b> <bdi>{loss.title}</bdi>
        </span>
        <AsOf at={ledger.judgedAt} />
      </summary>
      <Reason loss={loss} />
      <Claims loss={loss} expired={expired} />
      {(loss.page || loss.proof || loss.review?.approved) && (
        <div className="ledgerlight-footer">
          <ProofLine proof={loss.proof} />
          <Review decision={loss.review?.approved} />
          {loss.page && (
            <Link className="ledgerlight-onward" to={loss.page}>
              <Translate id="ledgerlight.panel.page" values={{ loss: loss.loss }}>
                {'{loss} in full'}
              </Translate>
            </Link>
          )}
        </div>
      )}
    </details>
  );
}
