import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or what a byte order mark says: the web's own rule, and PowerShell's UTF-16 with it. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function readText(path: string): string {
  return decodeText(readFileSync(path));
}
