import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import { version } from '../../package.json';
import type { LossDetail } from '../publish/types.js';
import { DATA_FOLDER, dataFileOf, SITE_DATA_FILE } from '../remark/data-files.js';
import type { LossData, SiteData } from '../remark/types.js';
import type { Edition } from './edition.js';
import { shippedPath } from './shipped.js';

const NOT_A_PAGE =
  'These ledger fences are in a file that is not a page of the site, such as a partial. Move them into a doc, a post or a page; a partial may use directives.';

export function dataFolderOf({ generatedFilesDir }: LoadContext): string {
  return join(generatedFilesDir, DATA_FOLDER);
}

export function lossDataFileOf({ ledger, loss }: LossDetail): string {
  return `loss-${ledger.id}-${loss}.json`;
}

/** Writes the files that pages import their verdicts from. */
export function writeData(folder: string, { publication, shown }: Edition): void {
  const files = new Map<string, object>();
  files.set(SITE_DATA_FILE, { site: publication.site } satisfies SiteData);
  for (const [{ path }, data] of shown) files.set(dataFileOf(realpathSync(path)), data);
  for (const detail of publication.details) {
    files.set(lossDataFileOf(detail), { detail } satisfies LossData);
  }
  replaceData(folder, files, (name) =>
    name.startsWith('loss-') ? 'This loss has left the ledger.' : NOT_A_PAGE,
  );
  writeStyles(folder, publication.site.route);
}

/** Takes every verdict off the dev server's pages, and shows the error in their place. */
export function writeError(folder: string, error: string): void {
  replaceData(folder, new Map([[SITE_DATA_FILE, { error }]]), () => error);
  writeStyles(folder, '');
}

/** For a document that imports a data file which no judging has written. */
export function ensureDataFile(folder: string, documentPath: string): void {
  const path = join(folder, dataFileOf(documentPath));
  if (!existsSync(path)) writeFileSync(path, JSON.stringify({ error: NOT_A_PAGE }));
}

/**
 * The generated folder outlives a build, so an old file would hand its green to any page that
 * still imports it. It is overwritten rather than deleted: a cached page must still compile.
 */
function replaceData(
  folder: string,
  files: Map<string, object>,
  errorFor: (name: string) => string,
): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const isLeftOver = /^(?:ledger|loss)-/.test(name) && !files.has(name);
    if (isLeftOver) writeIfChanged(join(folder, name), { error: errorFor(name) });
  }
  for (const [name, data] of files) writeIfChanged(join(folder, name), data);
}

/** Docusaurus would put a stylesheet on every page of the site; as data, it goes only on ours. */
function writeStyles(folder: string, route: string): void {
  const [name, css] = stylesheet();
  writeIfChanged(join(folder, 'styles.json'), { css, href: route + name });
}

/** Its path under the route folder, and its text. */
export function stylesheet(): [name: string, css: string] {
  return [`index/styles-${version}.css`, readFileSync(shippedPath('styles.css'), 'utf8')];
}

/** An untouched file stays in the bundler's cache. */
export function writeIfChanged(path: string, data: object): void {
  const json = JSON.stringify(data);
  if (!existsSync(path) || readFileSync(path, 'utf8') !== json) writeFileSync(path, json);
}
