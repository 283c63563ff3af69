import Translate from '@docusaurus/Translate';
import Claims, { fileOf } from '@theme/Ledgerlight/Claims';
import LapseNotice from '@theme/Ledgerlight/LapseNotice';
import Description, { type LedgerContent } from '@theme/Ledgerlight/LossPage/Description';
import History from '@theme/Ledgerlight/LossPage/History';
import Metadata from '@theme/Ledgerlight/LossPage/Metadata';
import { Breadcrumbs, Neighbours } from '@theme/Ledgerlight/LossPage/Navigation';
import Share from '@theme/Ledgerlight/LossPage/Share';
import Verdict from '@theme/Ledgerlight/LossPage/Verdict';
import Page from '@theme/Ledgerlight/Page';
import Problem from '@theme/Ledgerlight/Problem';
import Proof from '@theme/Ledgerlight/Proof';
import { standingInWords } from '@theme/Ledgerlight/Standing';
import { formatTime } from '@theme/Ledgerlight/Time';
import { useLive } from '@theme/Ledgerlight/useLive';
import type { LossData, PublishedClaim } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export interface Props {
  data: LossData;
  ledgerContent: LedgerContent;
}

export default function LossPage({ data, ledgerContent }: Props): ReactNode {
  const built = data.detail;
  const stem = built && `${built.ledger.route}${built.ledger.id}/${built.loss}`;
  const live = useLive(built, stem && `${stem}.json`);
  const loss = live.data;
  if (!loss || !stem) {
    return (
      <Page title="ledgerlight">
        <Problem message={data.error ?? ''} />
      </Page>
    );
  }

  const { ledger } = loss;
  const expired = live.lapse !== undefined;
  const restingOn = ({ claim }: PublishedClaim): ReactNode =>
    fileOf(claim) &&
    !ledger.unlisted && (
      <span>
        <a href={`${ledger.route}?${new URLSearchParams({ file: fileOf(claim) ?? '' })}`}>
          <Translate id="ledgerlight.loss.restingOn">what else rests on this file</Translate>
        </a>
      </span>
    );

  return (
    <Page
      title={`${loss.loss} ${loss.title}`}
      description={[standingInWords(loss), formatTime(loss.judgedAt), loss.headline]
        .filter(Boolean)
        .join(' · ')}
    >
      <Metadata loss={loss} stem={stem} />
      <Breadcrumbs loss={loss} />
      <LapseNotice {...live} />
      <Verdict loss={loss} expired={expired} />
      <Description loss={loss} content={ledgerContent} />
      {loss.claims.length > 0 && (
        <section>
          <h2>
            <Translate id="ledgerlight.loss.evidence">Evidence</Translate>
          </h2>
          <div className="ledgerlight-card">
            <Claims loss={loss} expired={expired} factsOf={restingOn} />
          </div>
        </section>
      )}
      {loss.proof && loss.proof.defects.length > 0 && (
        <section>
          <h2>
            <Translate id="ledgerlight.proof.label">Seen to fail</Translate>
          </h2>
          <div className="ledgerlight-card">
            <Proof proof={loss.proof} />
          </div>
        </section>
      )}
      <div className="ledgerlight-columns">
        <History changes={loss.history} expired={expired} />
        <Share loss={loss} stem={stem} />
      </div>
      <Neighbours loss={loss} />
    </Page>
  );
}
