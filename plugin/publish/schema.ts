import { VERDICTS } from '../judgement.js';
import { PROOF_STATUSES } from '../proof/types.js';
import { SEVERITIES } from '../review/types.js';
import { CAUSES, HISTORY_VERSION } from './history.js';

type Schema = Record<string, unknown>;
type Fields = Record<string, Schema>;

const text = { type: 'string' };
const flag = { type: 'boolean' };
const count = { type: 'integer', minimum: 0 };
const time = { type: 'string', pattern: String.raw`^\d{4}-\d\d-\d\dT`, description: 'ISO 8601.' };

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const list = (items: Schema): Schema => ({ type: 'array', items });
const among = (...values: unknown[]): Schema => ({ enum: values });
const orNull = (schema: Schema): Schema => ({ anyOf: [schema, { type: 'null' }] });

/** A name that ends in `?` is optional. Other keys are allowed, since releases may add some. */
function object(fields: Fields): Schema {
  const entries = Object.entries(fields).map(([name, schema]) => [name.replace('?', ''), schema]);
  const required = Object.keys(fields).filter((name) => !name.endsWith('?'));
  return { type: 'object', properties: Object.fromEntries(entries), required };
}

const claimOf = (kind: string, fields: Fields): Schema =>
  object({ kind: among(kind), ...fields, line: count });

const lossVerdict = among('LIT', 'DARK-IN-PRACTICE', 'UNCLAIMED');
const dated = { judgedAt: time, expiresAt: orNull(time) };
const reason = { detail: text, 'remedy?': text };
const tally = { total: count, lit: count, dark: count, unclaimed: count };
const packed = { bytes: list({ ...count, maximum: 255 }), count };

const light = {
  name: text,
  light: among('lit', 'dark'),
  bit: among(0, 1),
  source: text,
  detail: orNull({ ...text, maxLength: 500 }),
  reportedAt: time,
  stale: flag,
};

const heading = {
  ...dated,
  id: text,
  title: text,
  'page?': text,
  'route?': text,
  'commit?': text,
  freshness: flag,
  unlisted: flag,
};

const loss = {
  loss: text,
  title: text,
  line: count,
  verdict: lossVerdict,
  'cause?': ref('cause'),
  headline: text,
  'remedy?': text,
  passes: flag,
  lamp: among('lit', 'dark', 'accepted', 'unclaimed'),
  claims: list(ref('claimResult')),
  'accepted?': object({ until: text, reason: text, verdicts: list(ref('cause')), holds: flag }),
  'proof?': object({ status: among(...PROOF_STATUSES), defects: list(ref('defect')) }),
  'review?': ref('standing'),
  rank: count,
  'page?': text,
  'since?': time,
};

const ledger = {
  ...heading,
  losses: list(ref('loss')),
  projects: list(ref('project')),
  summary: object(tally),
};

const files = {
  siteFile: object({
    ...light,
    ...packed,
    ...dated,
    title: text,
    route: text,
    ledgers: list(object(ledger)),
    summary: object(tally),
    hasPrivateLedgers: flag,
    trend: list(object({ at: time, ...tally })),
  }),
  ledgerFile: object({ ...light, ...packed, ...ledger }),
  lossFile: object({
    ...light,
    ...dated,
    ...loss,
    ledger: object(heading),
    history: list(ref('change')),
    'previous?': ref('neighbour'),
    'next?': ref('neighbour'),
  }),
  historyFile: object({
    version: among(HISTORY_VERSION),
    losses: list(
      object({
        ledger: text,
        loss: text,
        changes: list({ anyOf: [ref('change'), ref('removal')] }),
      }),
    ),
  }),
};

const parts = {
  loss: object(loss),
  cause: among(...CAUSES),
  neighbour: object({ loss: text, title: text, 'page?': text }),
  change: object({ at: time, verdict: lossVerdict, 'cause?': ref('cause'), 'commit?': text }),
  removal: object({ at: time, verdict: among('REMOVED') }),
  claimResult: object({
    claim: ref('claim'),
    verdict: among(...VERDICTS),
    ...reason,
    'href?': text,
    'cases?': list(ref('case')),
    'casesLeftOut?': count,
    'run?': ref('run'),
    'message?': text,
    'review?': ref('standing'),
  }),
  claim: {
    anyOf: [
      claimOf('test', { test: text, project: text, 'case?': text, 'on?': list(text) }),
      claimOf('file', { file: text }),
      claimOf('symbol', { symbol: text, file: text }),
      claimOf('commit', { commit: text }),
      claimOf('light', { light: text, project: text }),
    ],
  },
  case: object({
    title: text,
    status: among('passed', 'failed', 'skipped'),
    'durationMs?': { type: 'number' },
    'on?': text,
    'message?': text,
  }),
  run: object({
    'startedAt?': time,
    'commit?': text,
    'provenance?': object({
      workflow: text,
      runId: count,
      runUrl: text,
      commit: text,
      startedAt: time,
    }),
  }),
  project: object({
    name: text,
    reports: count,
    formats: list(text),
    passed: count,
    failed: count,
    skipped: count,
    unreadable: flag,
    'run?': ref('run'),
    'problem?': object(reason),
  }),
  defect: object({
    name: text,
    source: among('replay', 'hand', 'mutation'),
    status: among(...PROOF_STATUSES),
    detail: text,
    'file?': text,
    'excerpt?': ref('excerpt'),
    'caughtBy?': text,
    'recordedAt?': time,
    'commit?': text,
  }),
  standing: object({ 'approved?': ref('decision'), findings: list(ref('finding')) }),
  finding: object({
    rule: text,
    severity: among(...SEVERITIES),
    message: text,
    'file?': text,
    'line?': count,
    'excerpt?': ref('excerpt'),
    'rejected?': ref('decision'),
  }),
  decision: object({ by: text, at: time, reason: text, signed: flag }),
  excerpt: object({ before: text, after: text }),
};

/** Describes every published JSON file. To check one kind, refer to its definition. */
export const jsonSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Files published by docusaurus-plugin-ledgerlight',
  anyOf: Object.keys(files).map(ref),
  definitions: { ...files, ...parts },
};
