import Link from '@docusaurus/Link';
import Translate from '@docusaurus/Translate';
import type { ReactNode } from 'react';

/** In place of a panel or summary in an archived version of the docs. */
export default function Archived({ loss, page }: { loss?: string; page?: string }): ReactNode {
  return (
    <p className="ledgerlight-notice" data-state="unclaimed" data-archived={loss ?? ''}>
      {loss && <b>{loss} </b>}
      <Translate id="ledgerlight.archived">This copy is archived, and is not judged.</Translate>{' '}
      {page && (
        <Link to={page}>
          <Translate id="ledgerlight.archived.link">See the current verdict</Translate>
        </Link>
      )}
    </p>
  );
}
