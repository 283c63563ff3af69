import { resolve } from 'node:path';
import { inspect } from 'node:util';
import * as v from 'valibot';
import { parseDuration } from './duration.js';
import { InputError } from './errors.js';
import { DEFAULT_SETTINGS, type ProjectSettings, type Settings, type Source } from './settings.js';
import { didYouMean } from './words.js';

const text = v.pipe(v.string('text'), v.nonEmpty('text that is not empty'));
const flag = (fallback: boolean): v.OptionalSchema<v.BooleanSchema<string>, boolean> =>
  v.optional(v.boolean('true or false'), fallback);

const A_DURATION = "a duration such as '24h' or '3d'";
const duration = v.pipe(v.string(A_DURATION), v.transform(parseDuration), v.number(A_DURATION));

const A_COUNT = 'a whole number from 1';
const SOURCE_ENTRIES = { tokenEnv: v.optional(text), tokenHeader: v.optional(text) };
const locations = v.pipe(v.array(text), v.nonEmpty('at least one source'));
const sources = v.lazy((input) => (Array.isArray(input) ? locations : text));

const projectInFull = strictObject({
  from: sources,
  root: v.optional(text),
  count: v.optional(v.pipe(v.number(A_COUNT), v.integer(A_COUNT), v.minValue(1, A_COUNT))),
  maxAge: v.optional(duration),
  ...SOURCE_ENTRIES,
});
const historyInFull = strictObject({ from: text, ...SOURCE_ENTRIES });

const ON_DARK = v.picklist(['throw', 'publish', 'warn'], "'throw', 'publish' or 'warn'");

const REMARK_ENTRIES = {
  reports: v.optional(
    byProject(
      v.lazy((input) => (isInFull(input) ? projectInFull : sources)),
      'a source',
    ),
    {},
  ),
  onDark: v.optional(ON_DARK, 'throw'),
  maxAge: v.optional(duration),
  freshness: flag(true),
  wait: v.optional(duration),
  failureMessages: flag(false),
  sourceExcerpts: flag(false),
  requireProof: flag(false),
  reviewers: v.optional(v.array(text, 'a list of public key files'), []),
};

const remarkSchema = strictObject(REMARK_ENTRIES);

const A_ROUTE = "a path such as 'losses'";
const siteSchema = strictObject({
  ...REMARK_ENTRIES,
  id: v.optional(v.literal('default', 'left out: one entry serves the whole site')),
  expiresAfter: v.optional(
    v.lazy((input) => (input === false ? v.literal(false) : duration)),
    '7d',
  ),
  routeBasePath: v.optional(
    v.pipe(
      v.string(A_ROUTE),
      v.transform((path) => path.replace(/^\/|\/$/g, '')),
      v.regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]*(?:\/[\p{L}\p{N}][\p{L}\p{N}._-]*)*$/u, A_ROUTE),
    ),
    'losses',
  ),
  privateLedgers: v.optional(v.array(text, 'a list of ledger files'), []),
  history: v.optional(v.lazy((input) => (isInFull(input) ? historyInFull : text))),
  runners: v.optional(byProject(text, 'a command'), {}),
});

/** The remark plugin's options, as users write them. */
export type RemarkOptions = v.InferInput<typeof remarkSchema>;
/** The Docusaurus plugin's options, as users write them. */
export type Options = v.InferInput<typeof siteSchema>;

export type ValidRemarkOptions = v.InferOutput<typeof remarkSchema>;
export type ValidOptions = v.InferOutput<typeof siteSchema>;

export function parseRemarkOptions(options: unknown): ValidRemarkOptions {
  return parse(remarkSchema, options);
}

/** `LEDGERLIGHT_ON_DARK` wins over `onDark`, so that one config can gate pull requests and publish main. */
export function parseOptions(options: unknown): ValidOptions {
  const valid = parse(siteSchema, options);
  const override = process.env.LEDGERLIGHT_ON_DARK;
  return override ? { ...valid, onDark: parse(ON_DARK, override, 'LEDGERLIGHT_ON_DARK') } : valid;
}

/** Paths in `options` are relative to `baseDir`. */
export function settingsOf(
  options: ValidRemarkOptions & Partial<Pick<ValidOptions, 'runners'>>,
  baseDir: string,
): Settings {
  const projects = Object.entries(options.reports).map(
    ([name, given]): [string, ProjectSettings] => {
      const { from, tokenEnv, tokenHeader, ...project } = isInFull(given) ? given : { from: given };
      const sourceAt = (location: string): Source => ({ location, baseDir, tokenEnv, tokenHeader });
      return [name, { ...project, sources: [from].flat().map(sourceAt) }];
    },
  );
  return {
    projects: new Map(projects),
    maxAge: options.maxAge ?? DEFAULT_SETTINGS.maxAge,
    freshness: options.freshness,
    wait: options.wait ?? DEFAULT_SETTINGS.wait,
    requireProof: options.requireProof,
    runners: new Map(Object.entries(options.runners ?? {})),
    reviewers: options.reviewers.map((path) => resolve(baseDir, path)),
  };
}

export function historySourceOf({ history }: ValidOptions, baseDir: string): Source | undefined {
  if (history === undefined) return undefined;
  const { from, ...token } = isInFull(history) ? history : { from: history };
  return { location: from, baseDir, ...token };
}

/** `{ from, … }` rather than a bare source or list of sources. */
function isInFull<Value>(value: Value): value is Exclude<Value, string | string[]> {
  return typeof value === 'object' && !Array.isArray(value);
}

function byProject<Value extends v.GenericSchema>(
  value: Value,
  what: string,
): v.GenericSchema<Record<string, v.InferInput<Value>>, Record<string, v.InferOutput<Value>>> {
  // `record` alone would take a list, and name its projects 0, 1 and 2.
  const isObject = v.custom<Record<string, v.InferInput<Value>>>(
    isInFull,
    `an object with ${what} for each project`,
  );
  return v.pipe(isObject, v.record(v.string(), value));
}

function strictObject<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected, input }) => {
    if (expected === 'Object') return 'an object';
    if (expected !== 'never') return 'given';
    return `removed: there is no such option.${didYouMean(String(input), Object.keys(entries))}`;
  });
}

function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  name = 'options',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;

  const lines = result.issues.map((issue) => {
    const subject = `ledgerlight: "${v.getDotPath(issue) ?? name}" must be ${issue.message}`;
    const last = issue.path?.at(-1);
    const isUnknownKey = last?.origin === 'key' && issue.expected === 'never';
    return isUnknownKey ? subject : `${subject}; received ${inspect(last ? last.value : input)}.`;
  });
  throw new InputError(lines.join('\n'));
}
