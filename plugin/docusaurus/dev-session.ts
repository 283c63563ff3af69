import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoadContext, RouteConfig } from '@docusaurus/types';
import pLimit from 'p-limit';
import { messageOf } from '../errors.js';
import type { Ledger } from '../ledger/types.js';
import { settingsOf, type ValidOptions } from '../options.js';
import { formatTally, formatVanished, formatWarnings } from '../publish/terminal.js';
import type { Settings } from '../settings.js';
import { tally } from '../verdict/summary.js';
import { dataFolderOf, writeData, writeError, writeIfChanged } from './data-folder.js';
import type { SiteDocument } from './documents.js';
import { type Edition, editionOf } from './edition.js';
import { lossRoutes } from './routes.js';
import { checkSite } from './site-check.js';
import { gatedLedgerPaths, privateLedgerPaths } from './site-ledgers.js';
import { fingerprintOfFiles } from './watched-files.js';

const POLL_MS = 200;
// Age, commits and remote sources change without touching a watched file.
const RECHECK_MS = 30_000;

interface LoadedSite {
  context: LoadContext;
  options: ValidOptions;
  documents: SiteDocument[];
}

/** Keeps the dev server's verdicts current. It never throws: an error replaces the verdicts. */
export class DevSession {
  /** Absent while there is an error. */
  edition?: Edition;

  #site?: LoadedSite;
  #ledgers: Ledger[] = [];
  #routes: RouteConfig[] = [];
  #lastOutcome = '';
  // One at a time, or a slow green judging could overwrite a newer dark one.
  readonly #inTurn = pLimit(1);

  /** Docusaurus watches this file, and asks for the routes again when it changes. */
  static routesStampOf(context: LoadContext): string {
    return join(dataFolderOf(context), 'routes-stamp.json');
  }

  /** Judges the site as Docusaurus has just loaded it, and returns its losses' routes. */
  async load(site: LoadedSite): Promise<RouteConfig[]> {
    const isFirst = !this.#site;
    this.#site = site;
    await this.#refresh();
    if (isFirst) void this.#follow();
    return this.#routes;
  }

  async #follow(): Promise<void> {
    let last = { files: '', at: 0 };
    while (this.#site) {
      const { context, options, documents } = this.#site;
      const unwatched = documents.flatMap(({ path, permalink }) => (permalink ? [] : path));
      const others = [...unwatched, ...privateLedgerPaths(options, context.siteDir)];
      // Taken before judging, so that a change during it is seen in the next round.
      const files = await fingerprintOfFiles(this.#ledgers, others, settingsFor(this.#site)).catch(
        messageOf,
      );
      if (files !== last.files || Date.now() - last.at > RECHECK_MS) {
        last = { files, at: Date.now() };
        await this.#refresh();
      }
      await sleep(POLL_MS, undefined, { ref: false });
    }
  }

  #refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const site = this.#site;
      if (!site) return;
      await this.#judge(site).catch((error) => this.#showError(messageOf(error), site.context));
      writeIfChanged(DevSession.routesStampOf(site.context), this.#routes);
    }).catch((error) => console.error(`ledgerlight: ${messageOf(error)}`));
  }

  async #judge(site: LoadedSite): Promise<void> {
    const { context, options, documents } = site;
    const paths = gatedLedgerPaths(documents, options, context.siteDir);
    const { results, vanished } = await checkSite(paths, settingsFor(site), context.siteDir);
    this.#ledgers = results.map(({ ledger }) => ledger);
    const edition = await editionOf({ results, documents }, context, options);

    // Pages reload whenever their data is written, so a new time alone is not worth writing.
    const outcome = JSON.stringify(
      [[...edition.shown], edition.publication.details, vanished],
      withoutTimes,
    );
    if (outcome === this.#lastOutcome) return;
    this.#lastOutcome = outcome;
    this.edition = edition;
    this.#routes = lossRoutes(edition, context);
    writeData(dataFolderOf(context), edition);

    for (const line of [...formatWarnings(results), ...vanished.map(formatVanished)])
      console.error(line);
    console.log(`ledgerlight: ${formatTally(tally(results.flatMap(({ losses }) => losses)))}`);
  }

  #showError(message: string, context: LoadContext): void {
    if (message !== this.#lastOutcome) console.error(message);
    this.#lastOutcome = message;
    this.edition = undefined;
    writeError(dataFolderOf(context), message);
  }
}

function settingsFor({ context, options }: LoadedSite): Settings {
  return { ...settingsOf(options, context.siteDir), wait: 0 };
}

function withoutTimes(key: string, value: unknown): unknown {
  return ['judgedAt', 'expiresAt', 'since', 'history'].includes(key) ? undefined : value;
}
