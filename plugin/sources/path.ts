import { closeSync, createReadStream, openSync, readFileSync, readSync } from 'node:fs';
import { basename, isAbsolute, win32 } from 'node:path';
import { LIMITS } from '../limits.js';
import { relativePath } from '../repo/paths.js';
import type { Source } from '../settings.js';
import { oneLine } from '../words.js';
import { CHUNK_BYTES, withinLimit } from './bytes.js';
import { SourceError, tooLarge } from './errors.js';
import { type FoundFile, findFiles, unreadable } from './find-files.js';
import { remoteKindOf } from './kinds.js';
import type { SourceContext, SourceFile } from './types.js';
import { isNamedLikeZip, startsLikeZip, unpack, ZIP_SIGNATURE_LENGTH } from './unpack.js';

/** A file, glob, folder or archive on this machine. */
export async function openPath(source: Source, { repo }: SourceContext): Promise<SourceFile[]> {
  const files: SourceFile[][] = [];
  for (const found of await findFiles(source, publicName(source.location, repo.root))) {
    const file: SourceFile = {
      name: oneLine(found.name),
      identity: found.realPath,
      discovered: found.discovered,
      modifiedAt: found.stats.mtimeMs,
      open: () => read(found),
    };
    files.push(isArchive(found) ? await unpack(file) : [file]);
  }
  return files.flat();
}

/** The local files that a source yields now: none for a remote or a missing one. */
export async function pathsToWatch(source: Source): Promise<string[]> {
  if (remoteKindOf(source)) return [];
  const found = await findFiles(source, source.location).catch(() => []);
  return found.map(({ path }) => path);
}

/** An absolute path is cut down to its place in the repo or, outside it, to its last part. */
function publicName(location: string, repoRoot: string): string {
  const path = location.replaceAll('\\', '/');
  if (!win32.isAbsolute(path)) return path;
  const inRepo = isAbsolute(path) ? relativePath(repoRoot, path) : '..';
  return inRepo.startsWith('..') || isAbsolute(inRepo) ? basename(path) : inRepo || '.';
}

/** Only a named file is told by its content: a folder's `.jar` and `.xlsx` files are zips too. */
function isArchive(found: FoundFile): boolean {
  return isNamedLikeZip(found.path) || (!found.discovered && startsLikeZip(firstBytes(found)));
}

function firstBytes(found: FoundFile): Buffer {
  const bytes = Buffer.alloc(ZIP_SIGNATURE_LENGTH);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(found.path, 'r');
    readSync(descriptor, bytes);
    return bytes;
  } catch (error) {
    throw unreadable(found, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

async function* read(found: FoundFile): AsyncGenerator<Uint8Array> {
  const { path, name, stats } = found;
  if (stats.size > LIMITS.reportBytes) throw tooLarge(name);
  try {
    // Read at once, a small file holds no descriptor while thousands of others are read.
    if (stats.size <= CHUNK_BYTES) yield readFileSync(path);
    else yield* withinLimit(createReadStream(path, { highWaterMark: CHUNK_BYTES }), name);
  } catch (error) {
    throw error instanceof SourceError ? error : unreadable(found, error);
  }
}
