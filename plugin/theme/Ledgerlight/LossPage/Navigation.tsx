import Link from '@docusaurus/Link';
import Translate, { translate } from '@docusaurus/Translate';
import type { LossDetail, Neighbour } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export function Breadcrumbs({ loss: { ledger, loss } }: { loss: LossDetail }): ReactNode {
  return (
    <nav
      className="ledgerlight-breadcrumbs"
      aria-label={translate({ id: 'ledgerlight.loss.breadcrumbs', message: 'Breadcrumbs' })}
    >
      <Link to={ledger.route}>
        <Translate id="ledgerlight.board.title">Losses</Translate>
      </Link>
      {ledger.page ? <Link to={ledger.page}>{ledger.title}</Link> : <span>{ledger.title}</span>}
      <span aria-current="page">{loss}</span>
    </nav>
  );
}

export function Neighbours({ loss: { previous, next } }: { loss: LossDetail }): ReactNode {
  if (!previous && !next) return null;
  return (
    <nav
      className="ledgerlight-columns ledgerlight-neighbours"
      aria-label={translate({ id: 'ledgerlight.loss.neighbours', message: 'Neighbouring losses' })}
    >
      <NeighbourLink neighbour={previous} rel="prev">
        <Translate id="ledgerlight.loss.previous">Previous</Translate>
      </NeighbourLink>
      <NeighbourLink neighbour={next} rel="next">
        <Translate id="ledgerlight.loss.next">Next</Translate>
      </NeighbourLink>
    </nav>
  );
}

function NeighbourLink({
  neighbour,
  rel,
  children,
}: {
  neighbour?: Neighbour;
  rel: string;
  children: ReactNode;
}): ReactNode {
  if (!neighbour) return null;
  return (
    <Link className="ledgerlight-card" to={neighbour.page} rel={rel}>
      <span className="ledgerlight-muted">{children}</span>
      <span className="ledgerlight-title">
        <b>{neighbour.loss}</b> <bdi>{neighbour.title}</bdi>
      </span>
    </Link>
  );
}
