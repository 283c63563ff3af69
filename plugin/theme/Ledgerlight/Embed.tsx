import Translate from '@docusaurus/Translate';
import useRouteContext from '@docusaurus/useRouteContext';
import Archived from '@theme/Ledgerlight/Archived';
import { VerdictsContext } from '@theme/Ledgerlight/context';
import Problem from '@theme/Ledgerlight/Problem';
import { resolveEmbed, type Subject } from '@theme/Ledgerlight/resolveEmbed';
import View from '@theme/Ledgerlight/View';
import type { Embed as Props } from 'docusaurus-plugin-ledgerlight';
import { type ReactNode, useContext } from 'react';

/** What the remark plugin puts in place of a fence, a directive, or the start of a list entry. */
export default function Embed(embed: Props): ReactNode {
  const { archive, error, expired, ...scope } = useContext(VerdictsContext);
  const isInBlog = useRouteContext().plugin.name === 'docusaurus-plugin-content-blog';
  const { kind, loss = '', line } = embed;

  // The document says it once, at the top.
  if (error) return kind === 'lamp' ? loss : null;
  if (archive && kind === 'entry') return null;
  if (archive && (kind === 'block' || (kind === 'summary' && !embed.ledger))) {
    const page = kind === 'block' ? archive.lossPages[loss] : archive.page;
    return (
      <ledgerlight-verdict>
        <Archived loss={embed.loss} page={page} />
      </ledgerlight-verdict>
    );
  }

  const subject = resolveEmbed(embed, scope);
  if (typeof subject === 'string') {
    return kind === 'entry' ? null : (
      <Problem message={`line ${line}: ${subject}`} fallback={loss} />
    );
  }
  return (
    <>
      <ledgerlight-verdict>
        <View {...subject} expired={expired} />
      </ledgerlight-verdict>
      {isInBlog && <FeedLink subject={subject} />}
    </>
  );
}

/** Hidden on the site. It is what remains in the blog's feeds once the verdict is cut out. */
function FeedLink({ subject }: { subject: Subject }): ReactNode {
  const loss = 'loss' in subject ? subject.loss : undefined;
  return (
    <a className="ledgerlight-feed-link" href={loss?.page ?? subject.ledger.route}>
      <Translate id="ledgerlight.feedLink" values={{ name: loss?.loss ?? subject.ledger.title }}>
        {'{name} (see the current verdict)'}
      </Translate>{' '}
    </a>
  );
}
