import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../errors.js';
import { displayPath } from '../ledger/read.js';
import { readText } from '../text.js';
import { oneLine } from '../words.js';
import { digestOf } from './digests.js';
import type { ProofRecord } from './types.js';

const optionalText = v.optional(v.string());

// Unknown keys are passed over, so that a later release may add some.
const Record: v.GenericSchema<unknown, ProofRecord> = v.object({
  version: v.literal(1),
  ledger: v.string(),
  loss: v.string(),
  name: v.string(),
  source: v.picklist(['replay', 'hand']),
  outcome: v.picklist(['caught', 'missed', 'inconclusive']),
  reason: optionalText,
  detail: v.string(),
  caughtBy: optionalText,
  file: optionalText,
  recordedAt: v.pipe(
    v.string(),
    v.isoTimestamp(),
    v.check((time) => !Number.isNaN(Date.parse(time))),
  ),
  commit: v.optional(v.pipe(v.string(), v.hexadecimal())),
  digests: v.object({
    break: optionalText,
    file: optionalText,
    claims: v.string(),
    tests: v.record(v.string(), v.string()),
  }),
});

/** Every record in the folder. A damaged one is an error: it might have said `missed`. */
export function readRecords(folder: string): ProofRecord[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(^|[/\\])[^./\\][^/\\]*\.json$/i.test(name))
    .map((name) => readRecord(join(folder, name)));
}

/** Returns its path. The name holds the content's digest, so branches and shards never clash. */
export function writeRecord(folder: string, record: ProofRecord): string {
  const text = `${JSON.stringify(record, undefined, 2)}\n`;
  const ledger = record.ledger.replace(/[^\w-]+/g, '_').slice(0, 40);
  const day = record.recordedAt.slice(0, 10);
  const name = `${ledger}-${record.loss}-${day}-${digestOf(text).slice(0, 12)}.json`;
  const draft = join(folder, `.${name}.tmp`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(draft, text);
  renameSync(draft, join(folder, name));
  return join(folder, name);
}

function readRecord(path: string): ProofRecord {
  const refusal = (problem: string): InputError =>
    new InputError(oneLine(`${displayPath(path)}: ${problem}`));
  const damaged = (problem: string): InputError =>
    refusal(
      `this proof is damaged: ${problem}. Restore it from git, or delete it and prove again.`,
    );

  const text = readText(path);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged('it is not valid JSON');
  }
  const { success, output, issues } = v.safeParse(Record, json, { abortEarly: true });
  if (success) return output;

  const key = v.getDotPath(issues[0]);
  if (key === 'version' && Number(issues[0].input) > 1) {
    throw refusal('a later release wrote this proof. Upgrade docusaurus-plugin-ledgerlight.');
  }
  throw damaged(key ? `"${key}" is missing or wrong` : 'it is not an object');
}
