import Translate from '@docusaurus/Translate';
import type { ReactNode } from 'react';

export interface Props {
  caption: ReactNode;
  /** A `LossRow` for each loss. */
  children: ReactNode[];
}

export default function LossTable({ caption, children }: Props): ReactNode {
  return (
    <table className="ledgerlight-table">
      <caption className="ledgerlight-facts">{caption}</caption>
      <thead className="ledgerlight-unseen">
        <tr>
          <th scope="col">
            <Translate id="ledgerlight.table.verdict">Verdict</Translate>
          </th>
          <th scope="col">
            <Translate id="ledgerlight.table.loss">Loss</Translate>
          </th>
          <th scope="col">
            <Translate id="ledgerlight.table.more">Ledger and proof</Translate>
          </th>
        </tr>
      </thead>
      <tbody>
        {children}
        {children.length === 0 && (
          <tr>
            <td colSpan={3} className="ledgerlight-muted">
              <Translate id="ledgerlight.table.empty">No loss matches.</Translate>
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
