import type { SourceFile } from './types.js';

export const ZIP_SIGNATURE_LENGTH = 4;

// The first entry's header or, in an archive with no entries, the closing record.
const ZIP_SIGNATURES = ['504b0304', '504b0506'];

export function startsLikeZip(bytes: Buffer): boolean {
  return ZIP_SIGNATURES.includes(bytes.toString('hex', 0, ZIP_SIGNATURE_LENGTH));
}

export function isNamedLikeZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** What a folder or archive holds that no runner wrote, though it may be named like a report. */
export function isClutter(name: string): boolean {
  // macOS keeps the attributes of `unit.json` in a binary `._unit.json`.
  return name === '.git' || name === 'node_modules' || name.startsWith('._');
}

/** The files in a zip archive. The zip library loads only when there is one. */
export async function unpack(archive: SourceFile): Promise<SourceFile[]> {
  const { openZip } = await import('./zip.js');
  return openZip(archive);
}
