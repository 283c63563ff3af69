import { pathOf } from '../ledger/claims.js';
import { lookUp, relativePath } from '../repo/paths.js';
import { openRepo, type Repo } from '../repo/repo.js';
import { fileUrlAt } from '../sources/browse.js';
import { tally } from '../verdict/summary.js';
import type { LedgerResult } from '../verdict/types.js';
import { casesForLossPage, casesForPanel } from './cases.js';
import type { History } from './history.js';
import { type Policy, redactLoss, redactProject } from './redact.js';
import { scrubberFor } from './scrub.js';
import { changesByLoss, extendHistory, sinceOf, trendOf } from './timeline.js';
import type {
  Change,
  Dated,
  LedgerHeading,
  LossDetail,
  Neighbour,
  PublishedLedger,
  PublishedSite,
} from './types.js';

/** A judged ledger, and what its site knows about it. */
export interface Entry {
  result: LedgerResult;
  title: string;
  page?: string;
  unlisted: boolean;
}

export interface PublishOptions {
  title: string;
  route: string;
  /** Milliseconds. */
  expiresAfter: number | false;
  freshness: boolean;
  failureMessages: boolean;
  sourceExcerpts: boolean;
  hasPrivateLedgers: boolean;
  /** Private and draft ledgers, which may once have been public. */
  withheldIds: string[];
  /** The previous deploy's. */
  history?: History;
}

export type LedgerOptions = Pick<
  PublishOptions,
  'expiresAfter' | 'freshness' | 'failureMessages' | 'sourceExcerpts'
>;

/** Everything that may be shown. Pages, files and cards are all made from this and nothing else. */
export interface Publication {
  site: PublishedSite;
  /** In entry order, the unlisted ones too. */
  ledgers: PublishedLedger[];
  details: LossDetail[];
  history: History;
}

type Links = Policy['linkTo'];
type Past = (loss: string) => Change[];

export async function publish(entries: Entry[], options: PublishOptions): Promise<Publication> {
  // The site is as old as its oldest verdict.
  const [judgedAt = new Date().toISOString()] = entries.map(({ result }) => result.judgedAt).sort();
  const unlistedIds = entries.flatMap(({ result, unlisted }) => (unlisted ? result.ledger.id : []));
  const history = extendHistory(options.history, {
    at: judgedAt,
    results: entries.flatMap(({ result, unlisted }) => (unlisted ? [] : result)),
    hiddenIds: [...options.withheldIds, ...unlistedIds],
  });
  const changesOf = changesByLoss(options.history && history);

  const linksByRepo = new Map<string, Links>();
  const ledgers: PublishedLedger[] = [];
  const details: LossDetail[][] = [];
  for (const entry of entries) {
    const { id, repo } = entry.result.ledger;
    const links = linksByRepo.get(repo) ?? (await linksInto(await openRepo(repo)));
    linksByRepo.set(repo, links);
    const heading = { ...headingOf(entry, options), route: options.route };
    const policy = policyFor(entry.result, options, links);
    const past: Past = (loss) => changesOf(id, loss);
    ledgers.push(ledgerOf(entry.result, heading, policy, past));
    details.push(detailsOf(entry.result, heading, policy, past));
  }

  const listed = ledgers.filter(({ unlisted }) => !unlisted);
  const site: PublishedSite = {
    ...dated(judgedAt, options),
    title: options.title,
    route: options.route,
    ledgers: listed,
    summary: tally(listed.flatMap(({ losses }) => losses)),
    hasPrivateLedgers: options.hasPrivateLedgers,
    trend: options.history ? trendOf(history) : [],
  };
  return { site, ledgers, details: details.flat(), history };
}

/** One ledger with no site around it. */
export async function publishLedger(
  entry: Entry,
  options: LedgerOptions,
): Promise<PublishedLedger> {
  const { result } = entry;
  const policy = policyFor(result, options, await linksInto(await openRepo(result.ledger.repo)));
  return ledgerOf(result, headingOf(entry, options), policy, () => []);
}

function ledgerOf(
  result: LedgerResult,
  heading: LedgerHeading,
  policy: Policy,
  past: Past,
): PublishedLedger {
  return {
    ...heading,
    losses: result.losses.map((loss) => ({
      ...redactLoss(loss, policy),
      since: sinceOf(past(loss.loss)),
    })),
    projects: result.projects.map((project) => redactProject(project, policy)),
    summary: tally(result.losses),
  };
}

function detailsOf(
  { losses }: LedgerResult,
  ledger: LedgerHeading,
  policy: Policy,
  past: Past,
): LossDetail[] {
  const neighbour = (index: number): Neighbour | undefined => {
    const found = losses[index];
    return found && { loss: found.loss, title: found.title };
  };
  return losses.map((loss, index) => ({
    ...redactLoss(loss, { ...policy, chooseCases: casesForLossPage }),
    since: sinceOf(past(loss.loss)),
    judgedAt: ledger.judgedAt,
    expiresAt: ledger.expiresAt,
    ledger,
    history: past(loss.loss),
    previous: neighbour(index - 1),
    next: neighbour(index + 1),
  }));
}

function headingOf(
  { result, title, page, unlisted }: Entry,
  options: LedgerOptions,
): LedgerHeading {
  const { ledger, commit, judgedAt } = result;
  const { freshness } = options;
  return { id: ledger.id, title, page, commit, freshness, unlisted, ...dated(judgedAt, options) };
}

function dated(judgedAt: string, { expiresAfter }: LedgerOptions): Dated {
  if (expiresAfter === false) return { judgedAt, expiresAt: null };
  return { judgedAt, expiresAt: new Date(Date.parse(judgedAt) + expiresAfter).toISOString() };
}

function policyFor(result: LedgerResult, options: LedgerOptions, linkTo: Links): Policy {
  const cited = result.losses.flatMap(({ claims }) =>
    claims.flatMap(({ claim }) => pathOf(claim) ?? []),
  );
  return {
    failureMessages: options.failureMessages,
    sourceExcerpts: options.sourceExcerpts,
    scrub: scrubberFor(result.ledger.repo, cited),
    linkTo,
    chooseCases: casesForPanel,
  };
}

/** A path that is missing, or outside the repo, gets no link. */
async function linksInto(repo: Repo): Promise<Links> {
  const urlOf = await fileUrlAt(repo);
  if (!urlOf) return () => undefined;
  return (path) => {
    const lookup = lookUp(repo, path);
    return 'absolute' in lookup ? urlOf(relativePath(repo.root, lookup.absolute)) : undefined;
  };
}
