import Translate from '@docusaurus/Translate';
import { Findings } from '@theme/Ledgerlight/Review';
import type { PublishedLoss } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** Why a loss is not lit, what to do next, and whether that has been accepted. */
export default function Reason({ loss }: { loss: PublishedLoss }): ReactNode {
  const { cause, headline, remedy, accepted, review } = loss;
  if (!cause) return null;
  return (
    <div className="ledgerlight-reason">
      <p>
        <strong>{cause}</strong>
        {headline.slice(cause.length)}
      </p>
      <Findings standing={review} />
      <dl>
        {remedy && (
          <div>
            <dt>
              <Translate id="ledgerlight.reason.remedy">What to do</Translate>
            </dt>
            <dd>{remedy}</dd>
          </div>
        )}
        {accepted && (
          <div>
            <dt>
              <Translate id="ledgerlight.reason.acceptance">Acceptance</Translate>
            </dt>
            <dd>
              {accepted.holds ? (
                <Translate id="ledgerlight.reason.accepted" values={{ day: accepted.until }}>
                  {'Accepted until {day}.'}
                </Translate>
              ) : (
                <Translate id="ledgerlight.reason.notAccepted" values={{ day: accepted.until }}>
                  {'An acceptance until {day} does not cover this.'}
                </Translate>
              )}{' '}
              <bdi>{accepted.reason}</bdi>
            </dd>
          </div>
        )}
      </dl>
    </div>
  );
}
