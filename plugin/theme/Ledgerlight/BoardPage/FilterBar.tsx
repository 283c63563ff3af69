import Translate, { translate } from '@docusaurus/Translate';
import {
  type Filters,
  type IndexedRow,
  NO_FILTERS,
  proofOf,
} from '@theme/Ledgerlight/BoardPage/filters';
import { type ReactNode, useMemo } from 'react';

export interface Props {
  rows: IndexedRow[];
  filters: Filters;
  onChange(change: Partial<Filters>): void;
}

const MOST_SUGGESTIONS = 50;

export default function FilterBar({ rows, filters, onChange }: Props): ReactNode {
  const choices = useMemo(() => choicesIn(rows), [rows]);
  const suggestions = choices.files
    .filter((file) => file.includes(filters.file))
    .slice(0, MOST_SUGGESTIONS);
  const bind = (name: keyof Filters): object => ({
    className: 'ledgerlight-control',
    name,
    value: filters[name],
    onChange: (event: { target: { value: string } }) => onChange({ [name]: event.target.value }),
  });

  const select = (
    name: 'ledger' | 'project' | 'proof',
    label: string,
    isUseful: boolean,
  ): ReactNode =>
    (isUseful || filters[name]) && (
      <label>
        {label}
        <select {...bind(name)}>
          <option value="">{translate({ id: 'ledgerlight.filter.any', message: 'Any' })}</option>
          {choices[name].map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );

  return (
    <div className="ledgerlight-filters">
      <label data-wide>
        <Translate id="ledgerlight.filter.search">Search</Translate>
        <input type="search" {...bind('q')} />
      </label>
      <label data-wide>
        <Translate id="ledgerlight.filter.file">Rests on test or file</Translate>
        <input type="text" list="ledgerlight-files" autoComplete="off" {...bind('file')} />
      </label>
      <datalist id="ledgerlight-files">
        {suggestions.map((file) => (
          <option key={file} value={file} />
        ))}
      </datalist>
      {select(
        'ledger',
        translate({ id: 'ledgerlight.filter.ledger', message: 'Ledger' }),
        choices.ledger.length > 1,
      )}
      {select(
        'project',
        translate({ id: 'ledgerlight.filter.project', message: 'Project' }),
        choices.project.length > 0,
      )}
      {select(
        'proof',
        translate({ id: 'ledgerlight.proof.label', message: 'Seen to fail' }),
        choices.hasProofs,
      )}
      <button type="button" className="ledgerlight-control" onClick={() => onChange(NO_FILTERS)}>
        <Translate id="ledgerlight.filter.clear">Clear</Translate>
      </button>
    </div>
  );
}

type Choices = Record<'ledger' | 'project' | 'proof', [value: string, text: string][]>;

function choicesIn(rows: IndexedRow[]): Choices & { files: string[]; hasProofs: boolean } {
  const distinct = (values: string[]): string[] => [...new Set(values)].sort();
  return {
    ledger: [...new Map(rows.map(({ ledger }) => [ledger.id, ledger.title]))].sort(),
    project: distinct(rows.flatMap(({ projects }) => projects)).map((name) => [name, name]),
    proof: distinct(rows.map(proofOf)).map((status) => [
      status,
      `${status.toUpperCase()} (${rows.filter((row) => proofOf(row) === status).length})`,
    ]),
    files: distinct(rows.flatMap(({ files }) => files)),
    hasProofs: rows.some(({ loss }) => loss.proof),
  };
}
