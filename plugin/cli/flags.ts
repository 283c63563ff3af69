import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { parseDuration } from '../duration.js';
import { InputError } from '../errors.js';
import { readLedgers } from '../ledger/read.js';
import type { Ledger } from '../ledger/types.js';
import { DEFAULT_SETTINGS, type ProjectSettings, type Settings } from '../settings.js';
import type { Site } from './command.js';

/** `name=value` flags, in the order given. */
export type Pairs<Value = string> = [name: string, value: Value][];

export interface SettingsFlags {
  report?: Pairs;
  root?: Pairs;
  count?: Pairs<number>;
  tokenEnv?: Pairs;
  tokenHeader?: Pairs;
  maxAge?: number;
  freshness?: boolean;
  wait?: number;
  requireProof?: boolean;
  runner?: Pairs;
  reviewer?: string[];
}

/** Adds the `<ledger.md>...` argument, which a site makes optional. */
export function takeLedgers(command: Command, site?: Site): Command {
  return site
    ? command.argument('[ledger.md...]', "ledger files (default: all of the site's)")
    : command.argument('<ledger.md...>', 'ledger files');
}

export async function ledgersFrom(paths: string[], site?: Site): Promise<Ledger[]> {
  return readLedgers(site && paths.length === 0 ? await site.ledgers() : paths);
}

export function takeReviewers(command: Command): Command {
  return command.option('--reviewer <file>', "a reviewer's public key; repeatable", repeated);
}

export function takeEvidence(command: Command): Command {
  return command
    .option(
      '--report <project=source>',
      'a file, glob, folder, zip, https: or github: source; repeatable',
      pairs,
    )
    .option('--root <project=dir>', "the folder that a project's report paths start from", pairs)
    .option('--count <project=n>', 'how many reports a project must have', counts)
    .option(
      '--token-env <project=name>',
      'the variable that holds the token for https: sources',
      pairs,
    )
    .option('--token-header <project=name>', 'the header that carries that token', pairs)
    .option('--max-age <duration>', 'how old evidence may be (default: 24h)', duration)
    .option('--no-freshness', 'do not check when, or for which commit, evidence was made')
    .option(
      '--wait <duration>',
      'how long to await an unfinished workflow run (default: 20m)',
      duration,
    );
}

/** Flags win over the site's options, which win over the defaults. */
export function settingsFrom(flags: SettingsFlags, site?: Site): Settings {
  const base = site?.settings ?? DEFAULT_SETTINGS;
  return {
    projects: projectsFrom(flags, base.projects),
    maxAge: flags.maxAge ?? base.maxAge,
    freshness: base.freshness && flags.freshness !== false,
    wait: flags.wait ?? base.wait,
    requireProof: flags.requireProof ?? base.requireProof,
    runners: new Map([...base.runners, ...(flags.runner ?? [])]),
    reviewers: flags.reviewer?.map((path) => resolve(path)) ?? base.reviewers,
  };
}

function projectsFrom(flags: SettingsFlags, base: Settings['projects']): Settings['projects'] {
  const projects = new Map(base);
  for (const name of new Map(flags.report).keys()) {
    const sources = (flags.report ?? [])
      .filter(([project]) => project === name)
      .map(([, location]) => ({ location, baseDir: process.cwd() }));
    projects.set(name, { ...base.get(name), sources });
  }

  const amend = <Value>(
    flag: string,
    given: Pairs<Value> | undefined,
    change: (value: Value, project: ProjectSettings) => Partial<ProjectSettings>,
  ): void => {
    for (const [name, value] of given ?? []) {
      const project = projects.get(name);
      if (!project) throw new InputError(`${flag} names "${name}", but no --report does.`);
      projects.set(name, { ...project, ...change(value, project) });
    }
  };
  amend('--root', flags.root, (root) => ({ root }));
  amend('--count', flags.count, (count) => ({ count }));
  amend('--token-env', flags.tokenEnv, (tokenEnv, { sources }) => ({
    sources: sources.map((source) => ({ ...source, tokenEnv })),
  }));
  amend('--token-header', flags.tokenHeader, (tokenHeader, { sources }) => ({
    sources: sources.map((source) => ({ ...source, tokenHeader })),
  }));
  return projects;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function pairs(text: string, earlier: Pairs = []): Pairs {
  return [...earlier, splitPair(text)];
}

export function duration(text: string): number {
  const milliseconds = parseDuration(text);
  if (milliseconds === undefined)
    throw new InvalidArgumentError('Give a duration such as 90s, 24h or 3d.');
  return milliseconds;
}

function counts(text: string, earlier: Pairs<number> = []): Pairs<number> {
  const [name, value] = splitPair(text);
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1.');
  return [...earlier, [name, Number(value)]];
}

function splitPair(text: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Give a name, "=" and a value.');
  return [name, value];
}
