import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { relativePath } from '../repo/paths.js';
import type { Source } from '../settings.js';
import { codeOf, SourceError } from './errors.js';
import { isClutter } from './unpack.js';

const WILDCARD = /[*?[{]|[!+@]\(/;
const RUN_THE_TESTS = 'Run the tests so that they write their reports there, or correct the path.';

/** A path on this machine, and what a published message may call it. */
interface Place {
  path: string;
  name: string;
}

export interface FoundFile extends Place {
  /** With symlinks resolved. */
  realPath: string;
  stats: Stats;
  discovered: boolean;
}

/**
 * The files that a path, folder or glob stands for, in a fixed order. The calls are synchronous
 * because that is several times faster for thousands of small files.
 */
export async function findFiles(source: Source, name: string): Promise<FoundFile[]> {
  const { baseDir, location } = source;
  const written = existsSync(resolve(baseDir, location))
    ? location
    : location.replaceAll('\\', '/');
  const place = { path: resolve(baseDir, written), name };
  const { folder, pattern } = splitAtWildcard(written, baseDir);
  if (existsSync(place.path) || !WILDCARD.test(pattern)) return filesAt(place);

  const folderName = name.replace(/\/+$/, '').slice(0, -pattern.length);
  const files = await filesMatching(pattern, { path: folder, name: folderName });
  if (files.length > 0) return files;
  throw new SourceError(`no file matches ${name}`, {
    remedy: RUN_THE_TESTS,
    privateDetail: place.path,
  });
}

export function unreadable({ path, name }: Place, error: unknown, named = false): SourceError {
  if (isMissing(error)) {
    const particulars = { remedy: RUN_THE_TESTS, absent: named, privateDetail: path };
    return new SourceError(`${name} does not exist`, particulars);
  }
  return new SourceError(`${name} cannot be read (${codeOf(error) ?? 'unknown cause'})`, {
    remedy: 'Check that the user who runs the build may read it.',
    privateDetail: path,
  });
}

function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
}

function filesAt(place: Place): FoundFile[] {
  const found = inspect(place, false);
  if (found.stats.isFile()) return [found];
  if (!found.stats.isDirectory()) {
    throw new SourceError(`${place.name} is a pipe or a device, not a file`, {
      remedy: 'Write the report to a file first.',
      privateDetail: place.path,
    });
  }
  const files = discover(found, new Set());
  if (files.length > 0) return files;
  throw new SourceError(`the folder ${place.name} is empty`, {
    remedy: RUN_THE_TESTS,
    privateDetail: place.path,
  });
}

function discover(found: FoundFile, visited: Set<string>): FoundFile[] {
  if (visited.has(found.realPath)) return [];
  visited.add(found.realPath);
  if (found.stats.isFile()) return [found];
  if (!found.stats.isDirectory()) return [];
  return namesIn(found).flatMap((name) => discover(inspect(inside(found, name), true), visited));
}

async function filesMatching(pattern: string, folder: Place): Promise<FoundFile[]> {
  const places = (await matchesIn(folder, pattern)).map((match) => inside(folder, match));
  // `reports/*` says no more about its files than `reports/` does.
  if (!/(^|\/)\*+$/.test(pattern)) return places.flatMap(filesAt);
  const visited = new Set<string>();
  return places.flatMap((place) => discover(inspect(place, true), visited));
}

async function matchesIn(folder: Place, pattern: string): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  // The library passes over a folder that it cannot list, and a shard could be in it.
  let refusal: SourceError | undefined;
  const list = (path: string, options: { withFileTypes: true }): Dirent[] => {
    try {
      return readdirSync(path, options).flatMap(alsoAsFile);
    } catch (error) {
      const place = inside(folder, relativePath(folder.path, path));
      if (!isMissing(error)) refusal ??= unreadable(place, error);
      return [];
    }
  };
  const matches = globSync(pattern, {
    cwd: folder.path,
    onlyFiles: false,
    expandDirectories: false,
    ignore: ['**/node_modules/**'],
    fs: { readdirSync: list as typeof readdirSync },
  });
  if (refusal) throw refusal;
  return [...new Set(matches)].sort();
}

/** The library follows a link to a folder, but would never match the link's own name. */
function alsoAsFile(entry: Dirent): Dirent[] {
  if (!entry.isSymbolicLink()) return [entry];
  return [entry, Object.create(entry, { isFile: { value: () => true } })];
}

/** Folders that exist are taken literally, so that `ci [main]/*.xml` is no character class. */
function splitAtWildcard(written: string, baseDir: string): { folder: string; pattern: string } {
  const segments = written.replace(/\/+$/, '').split('/');
  for (let count = segments.length - 1; count > 0; count--) {
    const folder = resolve(baseDir, `${segments.slice(0, count).join('/')}/`);
    if (existsSync(folder)) return { folder, pattern: segments.slice(count).join('/') };
  }
  return { folder: isAbsolute(written) ? resolve('/') : baseDir, pattern: segments.join('/') };
}

function inside(folder: Place, relative: string): Place {
  const prefix = folder.name.replace(/\/+$/, '');
  const child = relative.replace(/\/$/, '');
  return { path: join(folder.path, child), name: prefix ? `${prefix}/${child}` : child };
}

function namesIn(folder: Place): string[] {
  try {
    return readdirSync(folder.path)
      .filter((name) => !isClutter(name))
      .sort();
  } catch (error) {
    throw unreadable(folder, error);
  }
}

function inspect(place: Place, discovered: boolean): FoundFile {
  try {
    const stats = statSync(place.path);
    const isSpecial = !stats.isFile() && !stats.isDirectory();
    const realPath = isSpecial ? place.path : realpathSync.native(place.path);
    return { ...place, realPath, stats, discovered };
  } catch (error) {
    throw unreadable(place, error, !discovered);
  }
}
