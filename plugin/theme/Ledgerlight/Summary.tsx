import Link from '@docusaurus/Link';
import Translate from '@docusaurus/Translate';
import Commit from '@theme/Ledgerlight/Commit';
import Frozen from '@theme/Ledgerlight/Frozen';
import Lamp, { stateOf } from '@theme/Ledgerlight/Lamp';
import Projects from '@theme/Ledgerlight/Projects';
import { AsOf } from '@theme/Ledgerlight/Time';
import type { PublishedLedger } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** A ledger at a glance, in place of its config fence. */
export default function Summary({
  ledger,
  expired,
}: {
  ledger: PublishedLedger;
  expired: boolean;
}): ReactNode {
  const { total, lit, dark, unclaimed } = ledger.summary;
  const shares = [
    ['lit', lit],
    ['dark', dark],
    ['unclaimed', unclaimed],
  ] as const;
  const accepted = ledger.losses.filter(({ lamp }) => lamp === 'accepted').length;
  const unclaimedIds = ledger.losses.flatMap(({ loss, verdict }) =>
    verdict === 'UNCLAIMED' ? loss : [],
  );

  return (
    <div className="ledgerlight-summary" data-ledger={ledger.id}>
      <div className="ledgerlight-tally">
        <p>
          <strong>
            <Translate id="ledgerlight.summary.lit" values={{ lit, total }}>
              {'{lit} of {total} lit'}
            </Translate>
          </strong>
          {dark > 0 && (
            <Lamp state="dark">
              <Translate id="ledgerlight.summary.dark" values={{ count: dark }}>
                {'{count} dark'}
              </Translate>
            </Lamp>
          )}
          {unclaimed > 0 && (
            <Lamp state="unclaimed">
              <Translate id="ledgerlight.summary.unclaimed" values={{ count: unclaimed }}>
                {'{count} unclaimed'}
              </Translate>
            </Lamp>
          )}
        </p>
        <div className="ledgerlight-bar" aria-hidden="true">
          {shares.map(
            ([lamp, count]) =>
              count > 0 && (
                <span key={lamp} data-state={stateOf(lamp, expired)} style={{ flex: count }} />
              ),
          )}
        </div>
        {accepted > 0 && (
          <p className="ledgerlight-detail">
            <Translate id="ledgerlight.summary.accepted" values={{ count: accepted }}>
              {'Not lit, but accepted for now: {count}.'}
            </Translate>
          </p>
        )}
        {unclaimed > 0 && (
          <p className="ledgerlight-detail">
            <Translate
              id="ledgerlight.summary.unclaimedIds"
              values={{ ids: unclaimedIds.join(', ') }}
            >
              {'Nothing is cited for {ids}.'}
            </Translate>
          </p>
        )}
        {!ledger.freshness && <Frozen />}
      </div>
      <Projects projects={ledger.projects} />
      <div className="ledgerlight-footer">
        <p className="ledgerlight-facts">
          <AsOf at={ledger.judgedAt} />
          <Commit hash={ledger.commit} />
        </p>
        {ledger.route && !ledger.unlisted && (
          <Link className="ledgerlight-onward" to={ledger.route}>
            <Translate id="ledgerlight.summary.board">Open the board</Translate>
          </Link>
        )}
      </div>
    </div>
  );
}
