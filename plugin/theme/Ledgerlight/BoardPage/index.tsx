import Link from '@docusaurus/Link';
import Translate, { translate } from '@docusaurus/Translate';
import Counts from '@theme/Ledgerlight/BoardPage/Counts';
import Evidence from '@theme/Ledgerlight/BoardPage/Evidence';
import FilterBar from '@theme/Ledgerlight/BoardPage/FilterBar';
import {
  applyFilters,
  filesMatching,
  indexRow,
  useFilters,
} from '@theme/Ledgerlight/BoardPage/filters';
import LampGrid from '@theme/Ledgerlight/BoardPage/LampGrid';
import Trend from '@theme/Ledgerlight/BoardPage/Trend';
import Frozen from '@theme/Ledgerlight/Frozen';
import LapseNotice from '@theme/Ledgerlight/LapseNotice';
import LossRow from '@theme/Ledgerlight/LossRow';
import LossTable from '@theme/Ledgerlight/LossTable';
import Page from '@theme/Ledgerlight/Page';
import Problem from '@theme/Ledgerlight/Problem';
import { keyOf, rowsOf } from '@theme/Ledgerlight/rows';
import { AsOf } from '@theme/Ledgerlight/Time';
import { useLive } from '@theme/Ledgerlight/useLive';
import type { PublishedSite, SiteData } from 'docusaurus-plugin-ledgerlight';
import { memo, type ReactNode, useDeferredValue, useMemo } from 'react';

const SteadyRow = memo(LossRow);

export default function BoardPage({ data }: { data: SiteData }): ReactNode {
  const live = useLive(data.site, data.site && `${data.site.route}index.json`);
  const title = translate({ id: 'ledgerlight.board.title', message: 'Losses' });
  const description = translate({
    id: 'ledgerlight.board.description',
    message: 'What must never happen, and whether it is guarded now.',
  });
  return (
    <Page title={title} description={description}>
      <LapseNotice {...live} />
      <header className="ledgerlight-masthead">
        <h1>{title}</h1>
        <p>{description}</p>
      </header>
      {live.data ? (
        <Board site={live.data} expired={live.lapse !== undefined} />
      ) : (
        <Problem message={data.error ?? ''} />
      )}
    </Page>
  );
}

function Board({ site, expired }: { site: PublishedSite; expired: boolean }): ReactNode {
  const [filters, changeFilters] = useFilters();
  // Typing stays quick while thousands of rows catch up.
  const applied = useDeferredValue(filters);
  const rows = useMemo(() => rowsOf(site.ledgers).map(indexRow), [site]);
  const shown = useMemo(() => applyFilters(rows, applied), [rows, applied]);

  const tableRows = useMemo(
    () =>
      shown.map((row) => (
        <SteadyRow
          key={keyOf(row)}
          ledger={row.ledger}
          loss={row.loss}
          expired={expired}
          showsLedger={site.ledgers.length > 1}
          matches={filesMatching(row, applied.file).join(', ')}
        />
      )),
    [shown, applied.file, expired, site],
  );
  const caption = (
    <>
      <span role="status">
        <Translate
          id="ledgerlight.board.shown"
          values={{ shown: shown.length, total: rows.length }}
        >
          {'Showing {shown} of {total}, worst first'}
        </Translate>
      </span>
      <AsOf at={site.judgedAt} />
    </>
  );

  return (
    <>
      <Counts
        rows={rows}
        expired={expired}
        chosen={filters.verdict}
        onChoose={(verdict) => changeFilters({ verdict })}
      />
      <LampGrid rows={rows} shown={shown} expired={expired} />
      <Scope site={site} />
      <FilterBar rows={rows} filters={filters} onChange={changeFilters} />
      <LossTable caption={caption}>{tableRows}</LossTable>
      <Trend site={site} />
      <Evidence site={site} />
    </>
  );
}

/** Which ledgers the board covers, and what it leaves out. */
function Scope({ site }: { site: PublishedSite }): ReactNode {
  const rows = site.ledgers.flatMap(({ losses }) => losses);
  const proven = rows.filter(({ proof }) => proof?.status === 'PROVEN').length;
  return (
    <div className="ledgerlight-scope">
      <p className="ledgerlight-facts">
        <AsOf at={site.judgedAt} />
        {site.ledgers.map(({ id, title, page }) => (
          <span key={id}>{page ? <Link to={page}>{title}</Link> : title}</span>
        ))}
        {rows.some(({ proof }) => proof) && (
          <span>
            <Translate id="ledgerlight.board.proven" values={{ proven, total: rows.length }}>
              {'{proven} of {total} seen to fail'}
            </Translate>
          </span>
        )}
      </p>
      {site.hasPrivateLedgers && (
        <p className="ledgerlight-detail">
          <Translate id="ledgerlight.board.private">
            Private ledgers are also checked. Their losses are not shown or counted here.
          </Translate>
        </p>
      )}
      {site.ledgers.some(({ freshness }) => !freshness) && <Frozen />}
    </div>
  );
}
