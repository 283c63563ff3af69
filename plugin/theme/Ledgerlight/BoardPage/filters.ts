import { useLocation } from '@docusaurus/router';
import { fileOf, subjectOf } from '@theme/Ledgerlight/Claims';
import { type Row, VERDICT_FILTERS } from '@theme/Ledgerlight/rows';
import { useEffect, useState } from 'react';

export const NO_FILTERS = { q: '', verdict: '', ledger: '', project: '', proof: '', file: '' };

export type Filters = typeof NO_FILTERS;

const NAMES = Object.keys(NO_FILTERS) as (keyof Filters)[];

/** The board's filters, kept in the URL. The server knows no query, so they apply after hydration. */
export function useFilters(): [Filters, (change: Partial<Filters>) => void] {
  const location = useLocation();
  const [filters, setFilters] = useState(NO_FILTERS);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each navigation may bring a new query
  useEffect(() => {
    const query = new URLSearchParams(window.location.search);
    if (query.size === 0) setFilters(NO_FILTERS);
    else
      setFilters(Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ''])) as Filters);
  }, [location]);

  const change = (changed: Partial<Filters>): void => {
    const url = new URL(window.location.href);
    for (const [name, value] of Object.entries(changed)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    setFilters({ ...filters, ...changed });
    // Not through the router, which would scroll to the top on each keystroke.
    window.history.replaceState(window.history.state, '', url);
  };
  return [filters, change];
}

export interface IndexedRow extends Row {
  files: string[];
  projects: string[];
  text: string;
}

export function indexRow(row: Row): IndexedRow {
  const { loss, title, headline } = row.loss;
  const claims = row.loss.claims.map(({ claim }) => claim);
  const files = [...new Set(claims.flatMap((claim) => fileOf(claim) ?? []))];
  const cases = claims.flatMap((claim) => (claim.kind === 'test' && claim.case) || []);
  return {
    ...row,
    files,
    projects: claims.flatMap((claim) => ('project' in claim ? claim.project : [])),
    text: folded([loss, title, headline, ...files, ...claims.map(subjectOf), ...cases].join('\n')),
  };
}

export function applyFilters(rows: IndexedRow[], filters: Filters): IndexedRow[] {
  const { verdict, ledger, project, proof, file } = filters;
  const words = folded(filters.q).split(/\s+/);
  return rows.filter(
    (row) =>
      (!verdict || VERDICT_FILTERS.get(verdict)?.(row.loss)) &&
      (!ledger || row.ledger.id === ledger) &&
      (!project || row.projects.includes(project)) &&
      (!proof || proofOf(row) === proof) &&
      (!file || filesMatching(row, file).length > 0) &&
      words.every((word) => row.text.includes(word)),
  );
}

export function filesMatching({ files }: IndexedRow, typed: string): string[] {
  const wanted = folded(typed.trim().replaceAll('\\', '/').replace(/^\.\//, ''));
  return typed ? files.filter((file) => folded(file).includes(wanted)) : [];
}

export function proofOf({ loss }: Row): string {
  return (loss.proof?.status ?? 'UNPROVEN').toLowerCase();
}

/** Without case or accents, so that "cafe" finds "Café". */
function folded(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
