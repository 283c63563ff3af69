import { strToU8, zipSync } from 'fflate';
import { openRepo } from '../../plugin/repo/repo.js';
import { readAll } from '../../plugin/sources/bytes.js';
import { SourceError } from '../../plugin/sources/errors.js';
import { openSource } from '../../plugin/sources/open.js';

/** Opens a source, given as its location or in full, with the workspace as repo and base. */
export async function openIn(space, source, { wait = 0 } = {}) {
  const full = typeof source === 'string' ? { location: source } : source;
  return openSource({ baseDir: space.root, ...full }, { repo: await openRepo(space.root), wait });
}

/** `{ name: text }` for the files of a source. */
export async function contentsOf(opening) {
  const read = async (file) => [file.name, (await readAll(file.open())).toString()];
  return Object.fromEntries(await Promise.all((await opening).map(read)));
}

/** The error that opening and reading a source must end in. */
export async function failureOf(opening) {
  const outcome = await contentsOf(opening).catch((error) => error);
  if (outcome instanceof SourceError) return outcome;
  throw new Error('Expected a SourceError', { cause: outcome });
}

export function zipOf(files, options = {}) {
  const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
  const entries = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), options));
}
