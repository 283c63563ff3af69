import { createHash } from 'node:crypto';
import { resolve } from 'node:path';

export const PLUGIN_NAME = 'docusaurus-plugin-ledgerlight';

/** Where a site's data files are, under its generated folder. */
export const DATA_FOLDER = `${PLUGIN_NAME}/default`;

export const SITE_DATA_FILE = 'site.json';

/** Known from the document's path alone, so a compiled page never needs to change with its data. */
export function dataFileOf(documentPath: string): string {
  const digest = createHash('sha256').update(resolve(documentPath)).digest('hex');
  return `ledger-${digest.slice(0, 16)}.json`;
}

/** The import path of a data file. */
export function generatedModule(name: string): string {
  return `@generated/${DATA_FOLDER}/${name}`;
}
