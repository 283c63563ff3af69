import { randomUUID } from 'node:crypto';
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../sources/errors.js';
import type { Entry } from './plan.js';

/** A folder's changes when a name is added to it or removed from it. */
type Stamp = Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size'>;

const IF_THERE = { throwIfNoEntry: false } as const;

/** The copy on disk. */
export class Mirror {
  readonly #entries: Map<string, Entry & { stamp?: Stamp }>;
  readonly #spares: string;

  /** Copies everything. `spares` is a folder for our own use. */
  constructor(entries: Entry[], spares: string) {
    for (const entry of entries) create(entry);
    this.#entries = new Map(
      entries.map((entry) => [entry.to, { ...entry, stamp: stampOf(entry) }]),
    );
    this.#spares = spares;
    mkdirSync(spares);
  }

  /** Gives a copied file other content until the next reset. */
  overwrite(path: string, content: Uint8Array): void {
    const entry = this.#entries.get(path);
    if (entry?.kind !== 'file') throw new Error(`${path} is not a copied file.`);
    // It is restored from a spare, because the user may have edited the original by then.
    if (!entry.from.startsWith(this.#spares)) {
      entry.from = join(this.#spares, randomUUID());
      copyFile(path, entry.from);
    }
    // A new file, because the old one may be read-only.
    const { mode } = statSync(path);
    remove(path);
    writeFileSync(path, content, { mode });
  }

  /** Undoes every change, at the cost of one look at each entry. */
  reset(): void {
    for (const entry of this.#entries.values()) {
      if (isUnchanged(entry.stamp, stampOf(entry))) continue;
      if (entry.kind === 'folder' && lstatSync(entry.to, IF_THERE)?.isDirectory()) {
        this.#removeStrangers(entry.to);
      } else {
        remove(entry.to);
        create(entry);
      }
      entry.stamp = stampOf(entry);
    }
  }

  #removeStrangers(folder: string): void {
    for (const name of readdirSync(folder)) {
      const path = join(folder, name);
      if (name !== '.git' && !this.#entries.has(path)) remove(path);
    }
  }
}

function stampOf({ to }: Entry): Stamp | undefined {
  const stats = lstatSync(to, IF_THERE);
  return stats && { ctimeMs: stats.ctimeMs, mtimeMs: stats.mtimeMs, size: stats.size };
}

function isUnchanged(then: Stamp | undefined, now: Stamp | undefined): boolean {
  return (
    then?.ctimeMs === now?.ctimeMs && then?.mtimeMs === now?.mtimeMs && then?.size === now?.size
  );
}

function create({ kind, from, to }: Entry): void {
  if (kind === 'folder') mkdirSync(to, { recursive: true });
  // Windows lets anyone make a junction, but only to a folder. Other systems ignore the type.
  else if (kind === 'link') symlinkSync(from, to, isFile(from) ? 'file' : 'junction');
  else copyFile(from, to);
}

/** Never a hard link, through which a write would reach the original. */
function copyFile(from: string, to: string): void {
  try {
    // Without EXCL the new file is truncated first, which makes ext4 write it out at once.
    copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    // Build tools compare these times.
    const { atimeMs, mtimeMs } = statSync(from);
    utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
  } catch (error) {
    // A file that has gone, or that we may not read, is none that the tests can need.
    if (!['ENOENT', 'EACCES'].includes(codeOf(error) ?? '')) throw error;
  }
}

function isFile(path: string): boolean {
  return process.platform === 'win32' && !!statSync(path, IF_THERE)?.isFile();
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
