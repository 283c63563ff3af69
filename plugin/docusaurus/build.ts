import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LoadContext, Plugin } from '@docusaurus/types';
import { InputError } from '../errors.js';
import { historySourceOf, settingsOf, type ValidOptions } from '../options.js';
import { renderCards } from '../publish/card.js';
import { staticFiles } from '../publish/files.js';
import { reportToGitHubActions } from '../publish/github-actions.js';
import { type History, readHistory } from '../publish/history.js';
import { formatWarnings } from '../publish/terminal.js';
import { openRepo } from '../repo/repo.js';
import { checkBuiltPages } from './built-pages.js';
import { dataFolderOf, stylesheet, writeData } from './data-folder.js';
import { listDocuments, type SiteDocument } from './documents.js';
import { type Edition, editionOf, publicDocumentOf, routeOf } from './edition.js';
import { removeVerdictsFromFeeds } from './feeds.js';
import { concludeAtExit, gateReport, outputFolders, stopBuild } from './gate.js';
import { boardRoute, lossRoutes } from './routes.js';
import { checkSite, type SiteCheck } from './site-check.js';
import { gatedLedgerPaths } from './site-ledgers.js';

/** What the locales of one build share: they are built in turn, and judged once. */
interface Build {
  check: SiteCheck;
  history?: History;
  /** Each locale that has begun, and whether it is finished. */
  locales: Map<string, boolean>;
}

const builds = new Map<string, Build>();

/** The hooks of `docusaurus build`, for one locale. */
export function buildHooks(
  context: LoadContext,
  options: ValidOptions,
): Required<Pick<Plugin, 'allContentLoaded' | 'postBuild'>> {
  const locale = context.i18n.currentLocale;
  let loaded: { documents: SiteDocument[]; edition: Edition; cards: Promise<Map<string, Buffer>> };

  const orStop = (work: () => Promise<void>): Promise<void> =>
    work().catch((error) =>
      stopBuild(
        error instanceof InputError ? error.message : error.stack,
        outputFolders(context, options),
      ),
    );

  return {
    allContentLoaded: ({ allContent, actions }) =>
      orStop(async () => {
        const documents = await listDocuments(allContent, context);
        const earlier = builds.get(context.siteDir);
        // A locale that comes round again belongs to a new build in the same process.
        const build =
          earlier && !earlier.locales.has(locale)
            ? earlier
            : await begin(documents, context, options);
        builds.set(context.siteDir, build);
        build.locales.set(locale, false);

        const input = { results: build.check.results, history: build.history, documents };
        const edition = await editionOf(input, context, options);
        writeData(dataFolderOf(context), edition);
        for (const route of [
          boardRoute(routeOf(context, options)),
          ...lossRoutes(edition, context),
        ]) {
          actions.addRoute(route);
        }
        // Not awaited: they are drawn while the bundler works.
        loaded = { documents, edition, cards: renderCards(edition.publication) };
      }),

    postBuild: (props) =>
      orStop(async () => {
        const { documents, edition, cards } = loaded;
        await removeVerdictsFromFeeds(props);
        checkBuiltPages(props, documents, edition);
        const files = [...(await cards), ...staticFiles(edition.publication), stylesheet()];
        for (const [name, content] of files) {
          const path = join(props.outDir, options.routeBasePath, name);
          mkdirSync(dirname(path), { recursive: true });
          writeFileSync(path, content);
        }
        builds.get(context.siteDir)?.locales.set(locale, true);
      }),
  };
}

/** Judges the site's ledgers, and applies the gate. */
async function begin(
  documents: SiteDocument[],
  context: LoadContext,
  options: ValidOptions,
): Promise<Build> {
  const { siteDir } = context;
  const check = await checkSite(
    gatedLedgerPaths(documents, options, siteDir),
    settingsOf(options, siteDir),
    siteDir,
  );
  for (const warning of formatWarnings(check.results)) console.error(warning);
  await reportToGitHubActions(
    check.results.map((result) => ({
      result,
      private: !publicDocumentOf(result.ledger, documents),
    })),
  );
  if (!check.passes && options.onDark === 'throw') throw new InputError(gateReport(check, 'throw'));

  const source = historySourceOf(options, siteDir);
  const history = source && (await readHistory(source, await openRepo(siteDir)));
  const locales = new Map<string, boolean>();
  concludeAtExit(check, options.onDark, () => [...locales.values()].every(Boolean));
  return { check, history, locales };
}
