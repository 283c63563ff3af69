import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { decodeText } from '../text.js';
import { ReportError } from './errors.js';
import type { Report } from './types.js';

export interface ReportFile {
  name: string;
  /** Found in a folder or archive, so it may be no report at all. */
  discovered: boolean;
  open(): AsyncIterable<Uint8Array>;
}

/** Enough to see past a banner to where the report begins. */
const HEAD_BYTES = 64 * 1024;
const JUNIT = /^(<\?xml[^>]{0,100}>\s*)?<testsuites?[\s>/]/m;
const GO_EVENT = /^\{[^{\n]*"Action": ?"(start|run|output|pass|fail|skip|build-\w+)"/m;
const PLAYWRIGHT_BLOB = /^\{"method":"onBlobReportMetadata"/;
/** What a crash leaves of data that never reached the disk. It may have held a failure. */
const UNWRITTEN_BLOCK = '\0'.repeat(64);

/**
 * Tells the format by content. Gives nothing for a discovered file that is no report, and throws
 * a ReportError for a damaged one, so that a broken shard never hides among good ones.
 */
export async function readReport(file: ReportFile): Promise<Report | undefined> {
  const stream = file.open()[Symbol.asyncIterator]();
  try {
    const report = await readStream(file, await headOf(stream), stream);
    if (report || file.discovered) return report;
    throw new ReportError(
      'is not a report in any format that can be read',
      'Have the runner write JSON, JUnit XML or CTRF to a file, and supply that file.',
    );
  } finally {
    await stream.return?.();
  }
}

async function readStream(
  { name, discovered }: ReportFile,
  head: Buffer,
  rest: AsyncIterator<Uint8Array>,
): Promise<Report | undefined> {
  const start = decodeText(head.subarray(0, HEAD_BYTES)).trimStart();
  const bytes = whole(head, rest);

  if (PLAYWRIGHT_BLOB.test(start)) {
    throw new ReportError(
      'is a Playwright blob report',
      'Turn the blobs into one report with "npx playwright merge-reports --reporter=json".',
    );
  }
  const mustBeWhole = !discovered || /\.(json|xml)$/i.test(name);
  // A log or a page may quote a report, so only a file that should be one may have a banner.
  const mayHaveBanner = mustBeWhole || /\.(jsonl|ndjson)$/i.test(name);
  const begins = (pattern: RegExp): boolean =>
    mayHaveBanner ? pattern.test(start) : start.search(pattern) === 0;

  if (begins(JUNIT) || (mustBeWhole && start.startsWith('<'))) {
    return (await import('./junit.js')).readJunit(belowBanner(decoded(head, bytes)));
  }
  if (begins(GO_EVENT)) return (await import('./go.js')).readGo(decoded(head, bytes));
  if (!mustBeWhole && !start.startsWith('{')) return undefined;
  const text = decodeText(Buffer.concat(await collected(bytes)));
  if (!/[^\s\0]/.test(text)) throw new ReportError('is empty');
  const { readJsonReport } = await import('./json-formats.js');
  return readJsonReport(text, mustBeWhole);
}

async function* belowBanner(chunks: AsyncIterable<string>): AsyncIterable<string> {
  let isFirst = true;
  for await (const chunk of chunks) {
    yield isFirst && !/^\s*</.test(chunk) ? chunk.slice(Math.max(chunk.search(JUNIT), 0)) : chunk;
    isFirst = false;
  }
}

async function headOf(stream: AsyncIterator<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for (let size = 0; size < HEAD_BYTES; ) {
    const { done, value } = await stream.next();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  return Buffer.concat(chunks);
}

async function* whole(head: Buffer, rest: AsyncIterator<Uint8Array>): AsyncIterable<Uint8Array> {
  yield head;
  yield* { [Symbol.asyncIterator]: () => rest };
}

async function collected(bytes: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(chunk);
  return chunks;
}

/** By its byte order mark or XML declaration, else as UTF-8. */
async function* decoded(head: Buffer, bytes: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  const decoder = new TextDecoder(getEncoding(head, { defaultEncoding: 'utf-8', maxBytes: 100 }));
  for await (const chunk of bytes) {
    const text = decoder.decode(chunk, { stream: true });
    if (text.includes(UNWRITTEN_BLOCK)) throw new ReportError('is damaged: part of it is blank');
    yield text;
  }
  yield decoder.decode();
}
