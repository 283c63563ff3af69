import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../../sources/errors.js';

// Containers may share a temporary folder, but a process id means something on one host only.
const HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 6);
const PREFIX = `ledgerlight-prove-${HOST}-`;

/** A new private folder, named after the process that owns it. */
export function makeScratchFolder(): string {
  return realpathSync.native(mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`)));
}

export function isScratchFolder(name: string): boolean {
  return name.startsWith(PREFIX);
}

/** Removes what was left by runs that died together with their watchdogs. */
export async function removeAbandonedFolders(): Promise<void> {
  for (const name of readdirSync(tmpdir()).filter(isScratchFolder)) {
    const owner = Number.parseInt(name.slice(PREFIX.length), 10);
    if (hasEnded(owner)) await removeScratchFolder(join(tmpdir(), name));
  }
}

/** Links are removed, never followed. */
export async function removeScratchFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is another user's, or a file in it is still open. The next run tries again.
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
