import Translate from '@docusaurus/Translate';
import Commit from '@theme/Ledgerlight/Commit';
import Frozen from '@theme/Ledgerlight/Frozen';
import { stateOf } from '@theme/Ledgerlight/Lamp';
import { ProofLine } from '@theme/Ledgerlight/Proof';
import Reason from '@theme/Ledgerlight/Reason';
import Review from '@theme/Ledgerlight/Review';
import Standing from '@theme/Ledgerlight/Standing';
import Time, { AsOf } from '@theme/Ledgerlight/Time';
import type { LossDetail } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** The top of a loss's page: what must never happen, and whether it is guarded now. */
export default function Verdict({
  loss,
  expired,
}: {
  loss: LossDetail;
  expired: boolean;
}): ReactNode {
  const counts = {
    lit: loss.claims.filter(({ verdict }) => verdict === 'LIT').length,
    total: loss.claims.length,
  };
  return (
    <div
      className="ledgerlight-hero"
      data-loss={loss.loss}
      data-verdict={loss.verdict}
      data-state={stateOf(loss.lamp, expired)}
    >
      <header>
        <p className="ledgerlight-eyebrow">
          <Translate id="ledgerlight.loss.eyebrow" values={{ loss: loss.loss }}>
            {'{loss} · This must never happen'}
          </Translate>
        </p>
        <h1 dir="auto">{loss.title || loss.loss}</h1>
        <p className="ledgerlight-standing">
          <Standing loss={loss} expired={expired} />
          {counts.total > 0 && !expired && (
            <Translate id="ledgerlight.loss.claims" values={counts}>
              {'Claims that hold: {lit} of {total}'}
            </Translate>
          )}
        </p>
        {!loss.ledger.freshness && <Frozen />}
      </header>
      <Reason loss={loss} />
      <div className="ledgerlight-footer">
        <p className="ledgerlight-facts">
          <AsOf at={loss.judgedAt} />
          <Commit hash={loss.ledger.commit} />
          {loss.since && (
            <span>
              <Translate id="ledgerlight.loss.since" values={{ time: <Time at={loss.since} /> }}>
                {'unchanged since {time}'}
              </Translate>
            </span>
          )}
        </p>
        <ProofLine proof={loss.proof} />
        <Review decision={loss.review?.approved} />
      </div>
    </div>
  );
}
