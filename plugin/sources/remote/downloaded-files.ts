import { CHUNK_BYTES } from '../bytes.js';
import type { SourceFile } from '../types.js';
import { isNamedLikeZip, startsLikeZip, unpack } from '../unpack.js';

/** A download as one file or, when it is an archive, as the files inside. */
export async function downloadedFiles(
  body: Buffer,
  facts: Omit<SourceFile, 'open'>,
): Promise<SourceFile[]> {
  const file: SourceFile = {
    ...facts,
    async *open() {
      for (let at = 0; at < body.length; at += CHUNK_BYTES)
        yield body.subarray(at, at + CHUNK_BYTES);
    },
  };
  return startsLikeZip(body) || isNamedLikeZip(file.name) ? unpack(file) : [file];
}
