import type { KeyObject } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../errors.js';
import { displayPath } from '../ledger/read.js';
import { relativePath } from '../repo/paths.js';
import type { Examination, Guard } from './examine.js';
import { snapshotFinder } from './find-snapshots.js';
import { isSameTest, readTest, termsOf } from './guard.js';
import type { ListedFinding } from './listing.js';
import { isRetired } from './records/doubts.js';
import type { Approved, History } from './records/history.js';
import { signerOf } from './records/keys.js';
import { doubtAboutOwner } from './records/owner.js';
import { RECORD_VERSION, type ReviewRecord } from './records/record.js';

export interface Author {
  by: string;
  reason: string;
  key?: KeyObject;
}

/**
 * The record that approves some guards or, without `selected`, the whole ledger. Nothing when they
 * are approved as they stand. It holds only what differs, so that approvals made on two branches
 * still fit the code once those are merged.
 */
export function approvalOf(
  examination: Examination,
  author: Author,
  selected?: Guard[],
): ReviewRecord | undefined {
  const { ledger, repo, history, guards } = examination;
  const [damage] = history.damage;
  if (damage && selected)
    throw new InputError(`Cannot approve a part: ${damage.detail}. ${damage.remedy}`);
  const record = { ...blankFor(examination, 'approval', author), whole: !selected };
  record.setsAside = history.damage.map(({ name }) => name);

  const isApproved = <Content>(
    versions: Approved<Content>[] = [],
    isSame: (content: Content) => boolean,
  ): boolean =>
    !damage &&
    versions.length > 0 &&
    versions.every((it) => history.voucherOf(it.record) && isSame(it.content));

  const snapshotsOf = snapshotFinder(repo);
  const present = new Set(ledger.losses);
  const tests = new Map<string, ReviewRecord['tests'][number]>();
  for (const { loss, claim } of selected ?? guards) {
    const { id } = loss;
    if (!claim) {
      const terms = present.has(loss) ? termsOf(loss) : undefined;
      const isSame = (it: unknown): boolean => isDeepStrictEqual(it, asStored(terms));
      if (!isApproved(history.claimed.losses.get(id), isSame)) record.losses.push({ id, terms });
      continue;
    }
    const file = claim.test;
    const content = tests.get(file) ?? readTest(repo, file, snapshotsOf(file));
    if (!content) {
      const place = `${displayPath(ledger.path)}:${claim.line}`;
      throw new InputError(`${place}: ${file} is not in the repo. Restore it, or drop the claim.`);
    }
    const versions = history.claimed.tests.get(file)?.get(id);
    if (isApproved(versions, (it) => isSameTest(it, content))) continue;
    const losses = [...new Set(tests.get(file)?.losses).add(id)];
    tests.set(file, { file, ...content, losses });
  }
  record.tests = [...tests.values()];

  const changes = record.losses.length + record.tests.length;
  return changes > 0 || (!selected && hasMoreToSay(record, history, author)) ? record : undefined;
}

export function rejectionOf(
  examination: Examination,
  author: Author,
  findings: ListedFinding[],
): ReviewRecord {
  const rejects = findings.map(({ id, message }) => ({ finding: id, message }));
  return { ...blankFor(examination, 'rejection', author), rejects };
}

export function retirementOf(history: History, id: string, author: Author): ReviewRecord {
  return blank('retirement', id, history.records.at(-1)?.path ?? '', history, author);
}

/** With nothing changed, an approval still records a move, a return, or a reviewer's signature. */
function hasMoreToSay(record: ReviewRecord, history: History, { key }: Author): boolean {
  const approvals = history.ofKind('approval');
  const isSigned = history.heads.every(
    ({ whole, signer }) => whole && key && signer === signerOf(key),
  );
  return (
    approvals.at(-1)?.path !== record.path ||
    !approvals.some(({ whole }) => whole) ||
    isRetired(history) ||
    (key !== undefined && !isSigned)
  );
}

function blankFor(
  { ledger, history }: Examination,
  kind: ReviewRecord['kind'],
  author: Author,
): ReviewRecord {
  const { id, repo, path } = ledger;
  const clash = doubtAboutOwner(ledger, history);
  if (clash) throw new InputError(`${displayPath(path)}: ${clash.detail}. ${clash.remedy}`);
  return blank(kind, id, relativePath(repo, path), history, author);
}

function blank(
  kind: ReviewRecord['kind'],
  ledger: string,
  path: string,
  history: History,
  { by, reason }: Author,
): ReviewRecord {
  return {
    version: RECORD_VERSION,
    kind,
    ledger,
    path,
    by,
    at: new Date().toISOString(),
    reason,
    follows: history.heads.map(({ name }) => name),
    whole: false,
    setsAside: [],
    losses: [],
    tests: [],
    rejects: [],
  };
}

/** JSON drops the keys whose value is `undefined`. */
function asStored(value: unknown): unknown {
  return value && JSON.parse(JSON.stringify(value));
}
