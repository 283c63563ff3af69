import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Props } from '@docusaurus/types';
import { InputError } from '../errors.js';
import { displayPath } from '../ledger/read.js';
import { oneLine } from '../words.js';
import type { SiteDocument } from './documents.js';
import type { Edition } from './edition.js';

const PROBLEM = /<ledgerlight-problem data-message="?([^"\s>]+)/g;
const NO_PANELS =
  'its page has no verdict panels. Add "docusaurus-plugin-ledgerlight/remark" to the remarkPlugins of the plugin that builds it.';

/** The HTML that Docusaurus wrote for a route, under any `trailingSlash`. */
export function readBuiltPage(route: string, { outDir, baseUrl }: Props): string | undefined {
  const name = route.slice(baseUrl.length).replace(/\/$/, '');
  const file = [join(outDir, name, 'index.html'), join(outDir, `${name}.html`)].find(existsSync);
  return file && readFileSync(file, 'utf8');
}

/**
 * Fails on any page that shows a problem, such as an unknown loss, and on a ledger without panels.
 * It reads the finished pages, because the bundler's cache skips the remark plugin.
 */
export function checkBuiltPages(
  props: Props,
  documents: SiteDocument[],
  { publication, shown }: Edition,
): void {
  const bare = (route: string): string => route.replace(/\/$/, '');
  const byRoute = new Map(documents.map((document) => [bare(document.permalink ?? '#'), document]));
  const lossPages = new Set(publication.details.map(({ page }) => bare(decodeURI(page ?? ''))));

  const problems = props.routesPaths.flatMap((route) => {
    const document = byRoute.get(bare(route));
    if (lossPages.has(bare(route)) || document?.visibility === 'archived') return [];
    const html = readBuiltPage(route, props);
    if (html === undefined) return [];

    const messages = [...html.matchAll(PROBLEM)].map(([, message = '']) =>
      decodeURIComponent(message),
    );
    const lacksPanels = document && shown.has(document) && !html.includes('<ledgerlight-');
    const name = document ? displayPath(document.path) : route;
    return (lacksPanels ? [NO_PANELS] : messages).map((message) => oneLine(`${name}: ${message}`));
  });
  if (problems.length > 0) throw new InputError([...new Set(problems)].join('\n'));
}
