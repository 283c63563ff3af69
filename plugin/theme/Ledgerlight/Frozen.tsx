import Translate from '@docusaurus/Translate';
import type { ReactNode } from 'react';

/** Said wherever verdicts were reached with `freshness: false`. */
export default function Frozen(): ReactNode {
  return (
    <p className="ledgerlight-detail">
      <Translate id="ledgerlight.frozen">
        Freshness checks are off: this evidence may be old, or about other code.
      </Translate>
    </p>
  );
}
