import { createHash, type KeyObject } from 'node:crypto';
import { mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Reason } from '../../judgement.js';
import { LIMITS } from '../../limits.js';
import { readText } from '../../text.js';
import { REVIEWS, recordNames, reviewFolder } from './folders.js';
import { isSignedBy, signerOf, signWith } from './keys.js';
import { RECORD_VERSION, type ReviewRecord, recordSchema, type StoredRecord } from './record.js';

/** A record that cannot be relied on, and why. */
export interface Damage extends Reason {
  name: string;
}

export function readRecords(
  root: string,
  id: string,
): { records: StoredRecord[]; damage: Damage[] } {
  const names = recordNames(root, id);
  const records: StoredRecord[] = [];
  const faults = new Map<string, string>();
  for (const name of names) {
    const read = readRecord(root, id, name);
    if (typeof read === 'string') faults.set(name, read);
    else records.push(read);
  }
  const present = new Set(names);
  for (const name of records.flatMap(({ follows }) => follows)) {
    if (!present.has(name)) faults.set(name, 'is missing, though a later one follows it');
  }
  const damage = [...faults].map(([name, fault]) => ({
    name,
    detail: `the review record ${REVIEWS}/${id}/${name} ${fault}`,
    remedy:
      fault === TOO_NEW
        ? 'Upgrade docusaurus-plugin-ledgerlight.'
        : 'Restore the review folder from git, or approve the whole ledger again with "ledgerlight approve".',
  }));
  return { records, damage };
}

const TOO_NEW = 'was written by a later release';

/** The record, or what is wrong with it. */
export function readRecord(root: string, id: string, name: string): StoredRecord | string {
  const json = readJson(join(reviewFolder(root, id), name));
  if (json === undefined) return 'cannot be read as JSON';
  if (!v.is(recordSchema, json)) {
    const later = v.object({ version: v.pipe(v.number(), v.gtValue(RECORD_VERSION)) });
    return v.is(later, json) ? TOO_NEW : 'has been edited, or is not a record';
  }
  const digest = digestOf(json);
  if (name !== nameOf(json, digest)) return 'has been edited or renamed';
  if (json.ledger !== id) return `was made for another ledger, "${json.ledger}"`;
  const isUnsigned = json.signer === undefined && json.signature === undefined;
  if (!isUnsigned && !isSignedBy(json.signer ?? '', digest, json.signature ?? '')) {
    return 'has a signature that does not match it';
  }
  return { ...json, name };
}

/** Returns the new file's path. */
export function writeRecord(root: string, unsigned: ReviewRecord, key?: KeyObject): string {
  const record = { ...unsigned, signer: key && signerOf(key) };
  const digest = digestOf(record);
  const signed = { ...record, signature: key && signWith(key, digest) };

  const folder = reviewFolder(root, record.ledger);
  const path = join(folder, nameOf(record, digest));
  mkdirSync(folder, { recursive: true });
  // Half a record would darken the ledger.
  writeFileSync(`${path}.tmp`, `${JSON.stringify(signed, undefined, 2)}\n`);
  renameSync(`${path}.tmp`, path);
  return path;
}

/** Of the values, not the bytes, so that line endings and formatters do no harm. */
function digestOf({ signature, ...record }: ReviewRecord): string {
  // The tests are most of a record, and escaping them would take longer than hashing them.
  const tests = record.tests.map((test) => ({ ...test, text: test.text.length }));
  const hash = createHash('sha256').update(JSON.stringify({ ...record, tests }));
  for (const { text } of record.tests) hash.update(text);
  return hash.digest('hex');
}

function nameOf({ at, kind }: ReviewRecord, digest: string): string {
  return `${at.slice(0, 19).replaceAll(':', '')}-${kind}-${digest.slice(0, 32)}.json`;
}

function readJson(path: string): unknown {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > LIMITS.reportBytes) return undefined;
    return JSON.parse(readText(path));
  } catch {
    return undefined;
  }
}
