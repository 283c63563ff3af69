import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import type { LoadContext, Plugin } from '@docusaurus/types';
import type { ValidOptions } from '../options.js';
import { renderCard } from '../publish/card.js';
import { staticFiles } from '../publish/files.js';
import type { Publication } from '../publish/publication.js';
import { DevSession } from './dev-session.js';
import { listDocuments } from './documents.js';
import { routeOf } from './edition.js';
import { boardRoute } from './routes.js';

// It outlives the plugin, which Docusaurus makes anew whenever the config changes.
const session = new DevSession();

/** The hooks of `docusaurus start`. */
export function devHooks(
  context: LoadContext,
  options: ValidOptions,
): Required<Pick<Plugin, 'allContentLoaded' | 'getPathsToWatch'>> {
  return {
    getPathsToWatch: () => [DevSession.routesStampOf(context)],
    async allContentLoaded({ allContent, actions }) {
      const routes = await session.load({
        context,
        options,
        documents: await listDocuments(allContent, context),
      });
      for (const route of [boardRoute(routeOf(context, options)), ...routes])
        actions.addRoute(route);
    },
  };
}

/** Serves the badges, cards and JSON that a build writes to disk. */
export const devServer = {
  setupMiddlewares(middlewares: unknown[]): unknown[] {
    // In place: a new list would be joined on after Docusaurus's own, whose last one answers all.
    middlewares.unshift(serveFile);
    return middlewares;
  },
};

const CONTENT_TYPES = new Map([
  ['.json', 'application/json'],
  ['.png', 'image/png'],
  ['.svg', 'image/svg+xml'],
  ['.txt', 'text/plain; charset=utf-8'],
]);

function serveFile(
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: unknown) => void,
): void {
  const [path = ''] = (request.url ?? '').split('?');
  const type = CONTENT_TYPES.get(extname(path));
  fileAt(path, session.edition?.publication).then((content) => {
    if (content === undefined) next();
    else
      response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(content);
  }, next);
}

const filesByPublication = new WeakMap<Publication, Map<string, string>>();

async function fileAt(
  path: string,
  publication?: Publication,
): Promise<string | Buffer | undefined> {
  if (!publication || !path.startsWith(encodeURI(publication.site.route))) return undefined;
  const { site, details } = publication;
  const name = decodeURI(path).slice(site.route.length);

  const pictured = details.find(({ ledger, loss }) => name === `${ledger.id}/${loss}.png`);
  if (pictured) return renderCard(pictured, site.title);

  const files = filesByPublication.get(publication) ?? staticFiles(publication);
  filesByPublication.set(publication, files);
  return files.get(name);
}
