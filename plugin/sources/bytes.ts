import { LIMITS } from '../limits.js';
import { tooLarge } from './errors.js';

export const CHUNK_BYTES = 1024 * 1024;

/** Passes chunks on until they outgrow the size limit: a stated size can be wrong. */
export async function* withinLimit(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.reportBytes) throw tooLarge(name);
    yield chunk;
  }
}

export async function readAll(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
