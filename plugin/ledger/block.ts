import { posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { type Cause, PROOF_CAUSES, VERDICTS } from '../judgement.js';
import { Fields } from './fields.js';
import { parseLossId } from './syntax.js';
import type { Acceptance, Break, Claim, Loss } from './types.js';

export type Block = Omit<Loss, 'title'>;

/** One `ledgerlight` block. Its id is empty when it names no loss. */
export function readBlock(fields: Fields): Block {
  fields.allowOnly(['loss', 'covers', 'breaks', 'accepted'], 'a ledgerlight block');
  const mayLackClaims = fields.has('accepted') && !fields.has('covers');
  const acceptance = fields.has('accepted') ? fields.mapping('accepted') : undefined;
  const breaks = fields.has('breaks') ? readBreaks(fields.mappings('breaks')) : [];
  return {
    id: readLossId(fields),
    line: fields.line,
    claims: mayLackClaims ? [] : fields.mappings('covers').flatMap((item) => readClaim(item) ?? []),
    breaks,
    accepted: acceptance && readAcceptance(acceptance),
  };
}

/** The loss that a block's YAML names, whatever else may be wrong with it. */
export function lossIdOfBlock(body: string): string | undefined {
  const fields = Fields.of({ body, line: 0 }, []);
  return (fields && readLossId(fields)) || undefined;
}

function readLossId(fields: Fields): string {
  const text = fields.text('loss');
  const id = parseLossId(text);
  if (text && !id) fields.refuse(`"${text}" is not a loss id such as L8.`, 'loss');
  return id ?? '';
}

// `file` comes last, because a symbol claim has that key too.
const CLAIM_KEYS = {
  test: ['test', 'project', 'case', 'on'],
  symbol: ['symbol', 'file'],
  commit: ['commit'],
  light: ['light', 'project'],
  file: ['file'],
} satisfies Record<Claim['kind'], string[]>;

const CLAIM_KINDS = Object.keys(CLAIM_KEYS) as Claim['kind'][];
const ALL_CLAIM_KEYS = [...new Set(Object.values(CLAIM_KEYS).flat())];

function readClaim(fields: Fields): Claim | undefined {
  const { line } = fields;
  const { keys } = fields;
  const kind = CLAIM_KINDS.find((key) => keys.some((written) => isNearly(key, written)));
  if (!kind) {
    if (keys.every((key) => ALL_CLAIM_KEYS.includes(key))) {
      fields.refuse(`a claim needs one of these keys: ${CLAIM_KINDS.join(', ')}.`);
    }
    fields.allowOnly(ALL_CLAIM_KEYS, 'a claim');
    return undefined;
  }

  fields.allowOnly(CLAIM_KEYS[kind], `a ${kind} claim`);
  switch (kind) {
    case 'test':
      return {
        kind,
        test: readPath(fields, 'test'),
        project: fields.text('project').trim(),
        ...(fields.has('case') && { case: fields.text('case') }),
        ...(fields.has('on') && { on: fields.texts('on') }),
        line,
      };
    case 'symbol':
      return { kind, symbol: fields.text('symbol').trim(), file: readPath(fields, 'file'), line };
    case 'commit':
      return { kind, commit: readCommit(fields), line };
    case 'light':
      return {
        kind,
        light: fields.text('light').trim(),
        project: fields.text('project').trim(),
        line,
      };
    case 'file':
      return { kind, file: readPath(fields, 'file'), line };
  }
}

/** So that `symbl` beside `file` is corrected to `symbol`, and not refused as part of a file claim. */
function isNearly(key: string, written: string): boolean {
  if (ALL_CLAIM_KEYS.includes(written)) return written === key;
  return distance(key, written.toLowerCase().slice(0, 100)) <= 1;
}

export function readPath(fields: Fields, key: string): string {
  return posix.normalize(fields.text(key).trim().replaceAll('\\', '/')).normalize();
}

function readCommit(fields: Fields): string {
  const commit = fields.text('commit').trim();
  if (commit && !/^[\da-f]{4,64}$/i.test(commit)) {
    fields.refuse(
      `"${commit}" is not a commit hash. Give 4 or more hex digits: a branch or tag can move.`,
      'commit',
    );
  }
  return commit;
}

function readBreaks(items: Fields[]): Break[] {
  const names = new Set<string>();
  return items.map((fields) => {
    fields.allowOnly(['name', 'file', 'replace', 'with', 'expect'], 'a break');
    const defect: Break = {
      name: fields.text('name').trim(),
      file: readPath(fields, 'file'),
      replace: fields.text('replace'),
      with: fields.text('with', { mayBeEmpty: true }),
      expect: fields.optionalText('expect'),
      line: fields.line,
    };
    if (defect.name && names.has(defect.name)) {
      fields.refuse(`this loss already has a break named "${defect.name}".`, 'name');
    }
    if (defect.replace && defect.replace === defect.with) {
      fields.refuse('"with" is the same as "replace", so this break changes nothing.', 'with');
    }
    names.add(defect.name);
    return defect;
  });
}

const WAIVED_BY_DEFAULT: Cause[] = ['UNCLAIMED', 'NO-REPORT', 'NOT-RUN', 'SKIPPED'];
const WAIVABLE: Cause[] = [
  ...VERDICTS.filter((verdict) => verdict !== 'LIT'),
  ...PROOF_CAUSES,
  'UNCLAIMED',
];

function readAcceptance(fields: Fields): Acceptance {
  fields.allowOnly(['until', 'reason', 'verdicts'], '"accepted"');
  const until = fields.text('until').trim();
  if (until && new Date(until).toJSON()?.slice(0, 10) !== until) {
    fields.refuse(`"${until}" is not a day in the form YYYY-MM-DD.`, 'until');
  }

  const named = fields.has('verdicts') ? fields.texts('verdicts') : [];
  const isNamed = (cause: string): boolean => named.some((name) => name.toUpperCase() === cause);
  for (const name of named) {
    if (name && !WAIVABLE.some((cause) => cause === name.toUpperCase())) {
      fields.refuse(
        `"${name}" cannot be accepted. Choose from ${WAIVABLE.join(', ')}.`,
        'verdicts',
      );
    }
  }
  return {
    until,
    reason: fields.text('reason').trim(),
    verdicts: WAIVABLE.filter((cause) => WAIVED_BY_DEFAULT.includes(cause) || isNamed(cause)),
  };
}
