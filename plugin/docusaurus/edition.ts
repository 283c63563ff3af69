import type { LoadContext } from '@docusaurus/types';
import { idOfArchivedCopy, readTranslation } from '../ledger/copies.js';
import type { Ledger } from '../ledger/types.js';
import type { ValidOptions } from '../options.js';
import type { History } from '../publish/history.js';
import { type Entry, type Publication, publish } from '../publish/publication.js';
import type { DocumentData } from '../remark/types.js';
import { readText } from '../text.js';
import type { LedgerResult } from '../verdict/types.js';
import type { SiteDocument } from './documents.js';
import { textIfLedger } from './site-ledgers.js';

/** What one locale of the site shows. */
export interface Edition {
  publication: Publication;
  /** Each document that shows a ledger, or an archived copy of one. */
  shown: Map<SiteDocument, DocumentData>;
}

export interface EditionInput {
  results: LedgerResult[];
  documents: SiteDocument[];
  history?: History;
}

export function routeOf(context: LoadContext, options: ValidOptions): string {
  return `${context.baseUrl}${options.routeBasePath}/`;
}

/** A ledger with no document is private. Neither it nor a draft is published. */
export function publicDocumentOf(
  { path }: Ledger,
  documents: SiteDocument[],
): SiteDocument | undefined {
  return documents.find(
    ({ original, visibility }) => original === path && ['listed', 'unlisted'].includes(visibility),
  );
}

export async function editionOf(
  { results, documents, history }: EditionInput,
  context: LoadContext,
  options: ValidOptions,
): Promise<Edition> {
  const titles = translatedTitles(results, documents);
  const published = results.flatMap((result) => {
    const document = publicDocumentOf(result.ledger, documents);
    return document ? [{ result, document }] : [];
  });
  const entries = published.map(
    ({ result, document }): Entry => ({
      result: retitled(result, titles.get(document)),
      title: document.title ?? result.ledger.id,
      page: document.permalink,
      unlisted: document.visibility === 'unlisted',
    }),
  );
  const publication = await publish(entries, {
    ...options,
    title: context.siteConfig.title,
    route: routeOf(context, options),
    trailingSlash: context.siteConfig.trailingSlash === true,
    hasPrivateLedgers: options.privateLedgers.length > 0,
    withheldIds: results.flatMap(({ ledger }) =>
      publicDocumentOf(ledger, documents) ? [] : ledger.id,
    ),
    history,
  });

  const shown = new Map<SiteDocument, DocumentData>();
  for (const [index, { result, document }] of published.entries()) {
    const blocks = result.ledger.losses.flatMap(({ id, claims, accepted }) =>
      claims.length > 0 || accepted ? [id] : [],
    );
    shown.set(document, { ledger: publication.ledgers[index], blocks });
  }
  for (const document of documents.filter(({ visibility }) => visibility === 'archived')) {
    const text = textIfLedger(document.path);
    if (text)
      shown.set(document, archiveOf(idOfArchivedCopy(text, document.original), publication));
  }
  return { publication, shown };
}

function translatedTitles(
  results: LedgerResult[],
  documents: SiteDocument[],
): Map<SiteDocument, Map<string, string>> {
  const ledgers = new Map(results.map(({ ledger }) => [ledger.path, ledger]));
  const translations = documents
    .filter(({ path, original, visibility }) => path !== original && visibility !== 'archived')
    .filter(({ path, original }) => ledgers.has(original) || textIfLedger(path));
  return new Map(
    translations.map((document) => [
      document,
      readTranslation(readText(document.path), document.path, ledgers.get(document.original)),
    ]),
  );
}

function retitled(result: LedgerResult, titles?: Map<string, string>): LedgerResult {
  const losses = result.losses.map((loss) => ({
    ...loss,
    title: titles?.get(loss.loss) ?? loss.title,
  }));
  return { ...result, losses };
}

function archiveOf(id: string | undefined, { site }: Publication): DocumentData {
  const current = site.ledgers.find((ledger) => ledger.id === id);
  const lossPages = Object.fromEntries(current?.losses.map(({ loss, page }) => [loss, page]) ?? []);
  return { archive: { page: site.route, lossPages } };
}
