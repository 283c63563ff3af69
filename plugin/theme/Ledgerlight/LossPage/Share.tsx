import Translate, { translate } from '@docusaurus/Translate';
import useDocusaurusContext from '@docusaurus/useDocusaurusContext';
import { standingInWords } from '@theme/Ledgerlight/Standing';
import type { LossDetail } from 'docusaurus-plugin-ledgerlight';
import { type ReactNode, useState } from 'react';

export default function Share({ loss, stem }: { loss: LossDetail; stem: string }): ReactNode {
  const { url } = useDocusaurusContext().siteConfig;
  const [status, setStatus] = useState('');
  const link = `${url}${loss.page}`;
  // The id alone names the badge: a title could hold Markdown of its own.
  const badge = `[![${loss.loss}](${url}${encodeURI(stem)}.svg)](${link})`;

  const copy = async (text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setStatus(translate({ id: 'ledgerlight.share.copied', message: 'Copied.' }));
    } catch {
      // Browsers give no clipboard to a page served over plain http.
      setStatus(
        translate({ id: 'ledgerlight.share.byHand', message: 'Copy this: {text}' }, { text }),
      );
    }
  };

  return (
    <section className="ledgerlight-share">
      <h2>
        <Translate id="ledgerlight.share.title">Share</Translate>
      </h2>
      <div className="ledgerlight-card">
        <img
          src={`${stem}.svg?at=${Date.parse(loss.judgedAt)}`}
          height={20}
          alt={`${loss.loss}: ${standingInWords(loss)}`}
        />
        <p>
          <button type="button" className="ledgerlight-control" onClick={() => copy(link)}>
            <Translate id="ledgerlight.share.link">Copy link</Translate>
          </button>
          <button type="button" className="ledgerlight-control" onClick={() => copy(badge)}>
            <Translate id="ledgerlight.share.badge">Copy badge</Translate>
          </button>
          <span className="ledgerlight-muted" role="status">
            {status}
          </span>
        </p>
        <p className="ledgerlight-facts">
          {['json', 'txt', 'svg', 'png'].map((extension) => (
            <span key={extension}>
              <a href={`${stem}.${extension}`}>{`${loss.loss}.${extension}`}</a>
            </span>
          ))}
        </p>
      </div>
    </section>
  );
}
