import * as v from 'valibot';
import { InputError } from '../errors.js';
import { PROOF_CAUSES, VERDICTS } from '../judgement.js';
import type { Repo } from '../repo/repo.js';
import type { Source } from '../settings.js';
import { readAll } from '../sources/bytes.js';
import { SourceError } from '../sources/errors.js';
import { openSource } from '../sources/open.js';
import type { SourceFile } from '../sources/types.js';
import { decodeText } from '../text.js';
import type { Change } from './types.js';

export const HISTORY_VERSION = 1;

export const CAUSES = [
  ...VERDICTS.filter((verdict) => verdict !== 'LIT'),
  ...PROOF_CAUSES,
  'UNCLAIMED',
] as const;

/** The content of `history.json`. */
export interface History {
  version: typeof HISTORY_VERSION;
  losses: LossHistory[];
}

export interface LossHistory {
  ledger: string;
  loss: string;
  /** Oldest first. */
  changes: (Change | Removal)[];
}

/** The loss left the site. It may come back. */
export interface Removal {
  at: string;
  verdict: 'REMOVED';
}

const at = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((time) => !Number.isNaN(Date.parse(time))),
  v.transform((time) => new Date(time).toISOString()),
);

const change = v.variant('verdict', [
  v.object({
    at,
    verdict: v.picklist(['LIT', 'DARK-IN-PRACTICE', 'UNCLAIMED']),
    cause: v.optional(v.picklist(CAUSES)),
    commit: v.optional(v.pipe(v.string(), v.hexadecimal())),
  }),
  v.object({ at, verdict: v.literal('REMOVED') }),
]);

const historySchema = v.object({
  version: v.literal(HISTORY_VERSION),
  losses: v.array(v.object({ ledger: v.string(), loss: v.string(), changes: v.array(change) })),
});

const newerSchema = v.object({ version: v.pipe(v.number(), v.gtValue(HISTORY_VERSION)) });

/** Nothing on a first deploy. Any other failure throws, so that no past is lost in silence. */
export async function readHistory(source: Source, repo: Repo): Promise<History | undefined> {
  try {
    const file = historyFileAmong(await openSource(source, { repo, wait: 0 }));
    return parseHistory(file.name, decodeText(await readAll(file.open())));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    if (error.absent) return undefined;
    const where = error.privateDetail ? ` (${error.privateDetail})` : '';
    throw unreadable(error.message + where, 'Build again once it can be read');
  }
}

function historyFileAmong(files: SourceFile[]): SourceFile {
  const [file, ...others] = files.filter(
    ({ name, discovered }) => !discovered || /(^|[\s/])history\.json$/.test(name),
  );
  if (file && others.length === 0) return file;
  const count = file ? 'more than one' : 'no';
  throw unreadable(`its source holds ${count} history.json`, 'Point "history" at the file itself');
}

function parseHistory(name: string, text: string): History {
  const restore = 'Point "history" at an intact history.json';
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    const fault = text.trimStart().startsWith('<') ? 'is a web page, not JSON' : 'is not JSON';
    throw unreadable(`${name} ${fault}`, restore);
  }
  if (v.is(newerSchema, json)) {
    const fault = `${name} has format version ${json.version}, and this release reads version ${HISTORY_VERSION}`;
    throw unreadable(fault, 'Upgrade docusaurus-plugin-ledgerlight');
  }
  const parsed = v.safeParse(historySchema, json, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const place = v.getDotPath(parsed.issues[0]) ?? 'its top level';
  throw unreadable(`${name} is damaged or is no history file: see ${place}`, restore);
}

function unreadable(cause: string, remedy: string): InputError {
  return new InputError(
    `The history cannot be read: ${cause}. ${remedy}, or leave the "history" option out of one deploy to start afresh.`,
  );
}
