import * as v from 'valibot';
import type { Acceptance, Break, Claim } from '../../ledger/types.js';

type WithoutLine<T> = T extends unknown ? Omit<T, 'line'> : never;

export type Promised = WithoutLine<Claim>;

/** What the ledger says about one loss. */
export interface Terms {
  title: string;
  claims: Promised[];
  breaks: WithoutLine<Break>[];
  accepted?: Acceptance;
}

export const RECORD_VERSION = 1;

const text = v.string();
const texts = v.array(text);

const claim = v.variant('kind', [
  v.object({
    kind: v.literal('test'),
    test: text,
    project: text,
    case: v.optional(text),
    on: v.optional(texts),
  }),
  v.object({ kind: v.literal('file'), file: text }),
  v.object({ kind: v.literal('symbol'), symbol: text, file: text }),
  v.object({ kind: v.literal('commit'), commit: text }),
  v.object({ kind: v.literal('light'), light: text, project: text }),
]);

const terms: v.GenericSchema<Terms> = v.object({
  title: text,
  claims: v.array(claim),
  breaks: v.array(
    v.object({ name: text, file: text, replace: text, with: text, expect: v.optional(text) }),
  ),
  accepted: v.optional(
    v.object({
      until: text,
      reason: text,
      verdicts: v.array(v.custom<Acceptance['verdicts'][number]>((it) => typeof it === 'string')),
    }),
  ),
});

const snapshot = v.object({ file: text, text: v.optional(text), digest: v.optional(text) });

export const recordSchema = v.object({
  version: v.literal(RECORD_VERSION),
  kind: v.picklist(['approval', 'rejection', 'retirement']),
  /** The ledger's id, and its file's path from the repo. */
  ledger: text,
  path: text,
  by: text,
  at: v.pipe(text, v.isoTimestamp()),
  reason: text,
  /** The newest records when it was made. Only this orders records: never `at`, nor a file name. */
  follows: texts,
  /** It approves the whole ledger, and with that, whatever it left in force from earlier records. */
  whole: v.boolean(),
  /** Damaged or missing records that it was made to replace. */
  setsAside: texts,
  /** Without `terms`, the loss's removal is approved. */
  losses: v.array(v.object({ id: text, terms: v.optional(terms) })),
  tests: v.array(v.object({ file: text, losses: texts, text, snapshots: v.array(snapshot) })),
  rejects: v.array(v.object({ finding: text, message: text })),
  /** An Ed25519 public key, and its signature of all the above. */
  signer: v.optional(text),
  signature: v.optional(text),
});

export type ReviewRecord = v.InferOutput<typeof recordSchema>;

/** A record with its file's name, which holds its digest and is how others refer to it. */
export type StoredRecord = ReviewRecord & { name: string };

export type Snapshot = v.InferOutput<typeof snapshot>;

export interface TestContent {
  text: string;
  snapshots: Snapshot[];
}
