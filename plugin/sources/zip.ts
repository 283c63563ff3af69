import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from 'yauzl';
import { LIMITS } from '../limits.js';
import { UNKNOWN_ZONE } from '../reports/moment.js';
import { oneLine } from '../words.js';
import { CHUNK_BYTES, readAll } from './bytes.js';
import { SourceError, tooLarge } from './errors.js';
import type { SourceFile } from './types.js';
import { isClutter, isNamedLikeZip } from './unpack.js';

const ENTRY_SIGNATURE = 0x02014b50;
/** Info-ZIP's and NTFS's extra fields, which give a time in UTC. */
const ZONED_TIME_FIELDS = [0x5455, 0x000a];

/** Archives inside an archive count against the outermost one's limits. */
interface Totals {
  name: string;
  bytes: number;
  entries: number;
}

interface Zip {
  reader: ZipFile;
  bytes: Buffer;
}

interface NamedEntry {
  entry: Entry;
  path: string;
}

/** The files in an archive, and in archives inside it. Nothing is written to disk. */
export async function openZip(archive: SourceFile): Promise<SourceFile[]> {
  const files = await filesIn(archive, { name: archive.name, bytes: 0, entries: 0 }, 1);
  if (files.length > 0 || archive.discovered) return files;
  throw new SourceError(`the archive ${archive.name} holds no reports`, {
    remedy: 'Check that the tests ran, and wrote their reports, before it was packed.',
  });
}

async function filesIn(archive: SourceFile, totals: Totals, depth: number): Promise<SourceFile[]> {
  if (depth > LIMITS.nesting) throw overLimit(totals, `${LIMITS.nesting} levels of nesting`);
  const { zip, entries } = await listEntries(archive, totals);
  if (entries.some(isPlaywrightTrace)) return [];

  for (const { entry } of entries) totals.bytes += entry.uncompressedSize;
  if (totals.bytes > LIMITS.reportBytes) throw tooLarge(`${totals.name}, unpacked,`);

  const files: SourceFile[][] = [];
  for (const [index, { entry, path }] of entries.entries()) {
    const name = `${archive.name}/${path}`;
    const file: SourceFile = {
      name,
      identity: `${archive.identity}\0${index}`,
      discovered: true,
      modifiedAt: Math.min(latestTimeOf(entry), archive.modifiedAt ?? Infinity),
      provenance: archive.provenance,
      open: () => readEntry(zip, entry, name),
    };
    files.push(isNamedLikeZip(path) ? await filesIn(file, totals, depth + 1) : [file]);
  }
  return files.flat();
}

async function listEntries(
  archive: SourceFile,
  totals: Totals,
): Promise<{ zip: Zip; entries: NamedEntry[] }> {
  try {
    const bytes = await readAll(archive.open());
    // Left to decode names, yauzl would refuse `../`, which is harmless when nothing is written.
    const reader = await fromBufferPromise(bytes, { decodeStrings: false });
    totals.entries += reader.entryCount;
    if (totals.entries > LIMITS.archiveEntries) {
      throw overLimit(totals, `${LIMITS.archiveEntries.toLocaleString('en')} entries`);
    }
    const entries: NamedEntry[] = [];
    for await (const entry of reader.eachEntry()) {
      const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
      const path = getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
      if (path.endsWith('/') || path.split('/').some(isClutter)) continue;
      entries.push({ entry, path: oneLine(path) });
    }
    // yauzl stops at the stated count, and one that is too low would hide a shard.
    if (bytes.readUInt32LE(Number(reader.readEntryCursor)) === ENTRY_SIGNATURE) {
      throw damaged(archive.name);
    }
    return { zip: { reader, bytes }, entries };
  } catch (error) {
    throw error instanceof SourceError ? error : damaged(archive.name);
  }
}

async function* readEntry(zip: Zip, entry: Entry, name: string): AsyncGenerator<Uint8Array> {
  if (!entry.canDecodeFileData()) {
    throw new SourceError(`${name} is encrypted, or compressed in an unusual way`, {
      remedy: 'Pack the archive with no password, and with the default (deflate) method.',
    });
  }
  let checksum = 0;
  try {
    for await (const chunk of await chunksOf(zip, entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damaged(name);
  }
  if (checksum !== entry.crc32) throw damaged(name);
}

/** Either way, an entry that outgrows its stated size is stopped. */
async function chunksOf(
  { reader, bytes }: Zip,
  entry: Entry,
): Promise<AsyncIterable<Buffer> | Buffer[]> {
  const { compressedSize, uncompressedSize } = entry;
  if (uncompressedSize > CHUNK_BYTES) return reader.openReadStreamPromise(entry);
  // Setting up a stream takes longer than reading a small report.
  const { fileDataStart } = await reader.readLocalFileHeaderPromise(entry, { minimal: true });
  const stored = bytes.subarray(fileDataStart, fileDataStart + compressedSize);
  const maxOutputLength = Math.max(uncompressedSize, 1);
  return [entry.isCompressed() ? inflateRawSync(stored, { maxOutputLength }) : stored];
}

/** A trace lies beside the reports, and its saved responses would pass for broken ones. */
function isPlaywrightTrace({ path }: NamedEntry): boolean {
  return /^(test|(\d+-)?trace)\.trace$/.test(path);
}

function latestTimeOf(entry: Entry): number {
  const hasZone = entry.extraFields.some(({ id }) => ZONED_TIME_FIELDS.includes(id));
  return entry.getLastModDate({ timezone: 'UTC' }).getTime() + (hasZone ? 0 : UNKNOWN_ZONE);
}

function damaged(name: string): SourceError {
  return new SourceError(`${name} is damaged or cut short`, {
    remedy: 'Make or download the zip archive again.',
  });
}

function overLimit({ name }: Totals, limit: string): SourceError {
  return new SourceError(`the archive ${name} is over the limit of ${limit}`, {
    remedy: 'Pack only the reports.',
  });
}
