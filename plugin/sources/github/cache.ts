import { hash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const KEEP_FOR = 7 * 24 * 3_600_000;
const ENTRY_NAME = /^sha256-[0-9a-f]{64}$/;

const pruned = new Set<string>();

export function hasDigest(bytes: Buffer, digest: string): boolean {
  return `sha256:${hash('sha256', bytes)}` === digest;
}

/** An entry is checked on every read, so a half-written or altered one is only a miss. */
export async function cachedByDigest(
  digest: string,
  download: () => Promise<Buffer>,
): Promise<Buffer> {
  const folder = cacheFolder();
  const path = join(folder, digest.replace(':', '-'));
  const kept = await readFile(path).catch(() => undefined);
  if (kept && hasDigest(kept, digest)) return kept;

  const bytes = await download();
  // A read-only or full disk costs the next build a download, and nothing else.
  await keep(folder, path, bytes).catch(() => {});
  return bytes;
}

function cacheFolder(): string {
  const { LEDGERLIGHT_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return LEDGERLIGHT_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'ledgerlight');
}

async function keep(folder: string, path: string, bytes: Buffer): Promise<void> {
  // Reports can hold secrets in their failure text.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(path, bytes, { mode: 0o600 });
  if (pruned.has(folder)) return;
  pruned.add(folder);
  for (const name of (await readdir(folder)).filter((entry) => ENTRY_NAME.test(entry))) {
    const { mtimeMs } = await stat(join(folder, name));
    if (Date.now() - mtimeMs > KEEP_FOR) await rm(join(folder, name));
  }
}
