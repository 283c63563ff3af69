import type { LoadContext, RouteConfig } from '@docusaurus/types';
import { generatedModule, SITE_DATA_FILE } from '../remark/data-files.js';
import { relativePath } from '../repo/paths.js';
import { lossDataFileOf } from './data-folder.js';
import type { Edition } from './edition.js';

// Module paths are written into the site's JavaScript, so none of them may be absolute.

export function boardRoute(route: string): RouteConfig {
  return {
    path: route,
    exact: true,
    component: '@theme/Ledgerlight/BoardPage',
    modules: { data: generatedModule(SITE_DATA_FILE) },
  };
}

export function lossRoutes(
  { publication, shown }: Edition,
  { siteDir }: LoadContext,
): RouteConfig[] {
  const sources = new Map(
    [...shown].map(([{ path }, { ledger }]) => [
      ledger?.id,
      `@site/${relativePath(siteDir, path)}`,
    ]),
  );
  return publication.details.map((detail) => ({
    path: `${publication.site.route}${detail.ledger.id}/${detail.loss}`,
    exact: true,
    component: '@theme/Ledgerlight/LossPage',
    modules: {
      data: generatedModule(lossDataFileOf(detail)),
      ledgerContent: sources.get(detail.ledger.id) ?? [],
    },
  }));
}
