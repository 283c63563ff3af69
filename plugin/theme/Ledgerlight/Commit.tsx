import Translate from '@docusaurus/Translate';
import type { ReactNode } from 'react';

export default function Commit({ hash }: { hash: string | undefined }): ReactNode {
  if (!hash) return null;
  return (
    <span>
      <Translate id="ledgerlight.commit" values={{ hash: <code>{hash.slice(0, 7)}</code> }}>
        {'commit {hash}'}
      </Translate>
    </span>
  );
}
