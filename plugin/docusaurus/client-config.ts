import { isDeepStrictEqual } from 'node:util';
import type { DocusaurusConfig } from '@docusaurus/types';
import { PLUGIN_NAME } from '../remark/data-files.js';

/**
 * Docusaurus sends the whole site config to every browser. Our options name private ledgers,
 * signed URLs, commands and paths of the build machine, so they are taken out of it.
 */
export function hideOptionsFromBrowsers(siteConfig: DocusaurusConfig, options: unknown): void {
  const isOurs = (entry: unknown): boolean =>
    Array.isArray(entry) && isDeepStrictEqual({ id: 'default', ...entry[1] }, options);
  siteConfig.plugins = siteConfig.plugins.map((entry) => (isOurs(entry) ? PLUGIN_NAME : entry));
}
