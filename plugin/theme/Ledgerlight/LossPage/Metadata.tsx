import Head from '@docusaurus/Head';
import useDocusaurusContext from '@docusaurus/useDocusaurusContext';
import { standingInWords } from '@theme/Ledgerlight/Standing';
import type { LossDetail } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** `stem` is the path of the loss's files, without an extension. */
export default function Metadata({ loss, stem }: { loss: LossDetail; stem: string }): ReactNode {
  const { url } = useDocusaurusContext().siteConfig;
  // Chats cache a picture by its address, and would go on showing an earlier verdict.
  const card = `${url}${encodeURI(stem)}.png?at=${Date.parse(loss.judgedAt)}`;
  return (
    <Head>
      <meta property="og:type" content="website" />
      <meta property="og:image" content={card} />
      <meta property="og:image:width" content="1200" />
      <meta property="og:image:height" content="630" />
      <meta
        property="og:image:alt"
        content={`${standingInWords(loss)}: ${loss.loss} ${loss.title}`}
      />
      <meta name="twitter:image" content={card} />
      {loss.ledger.unlisted && <meta name="robots" content="noindex, nofollow" />}
    </Head>
  );
}
