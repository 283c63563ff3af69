import { projectsOf } from '../ledger/claims.js';
import { openRepo } from '../repo/repo.js';
import { tally, worstFirst } from '../verdict/summary.js';
import type { LedgerResult, LossResult } from '../verdict/types.js';
import { casesForLossPage } from './cases.js';
import type { History } from './history.js';
import { type Links, linksInto, type Policy, policyFor } from './policy.js';
import { redactLoss, redactProject } from './redact.js';
import { extendHistory, sinceOf, stepsByLoss, trendOf } from './timeline.js';
import type {
  Change,
  Dated,
  LedgerHeading,
  LossDetail,
  Neighbour,
  PublishedLedger,
  PublishedLoss,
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
  /** Whether the addresses of loss pages end in a slash. */
  trailingSlash: boolean;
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

/** What publishing one ledger needs from the site around it. */
interface Setting {
  heading: LedgerHeading;
  policy: Policy;
  placeOf(loss: LossResult): Pick<PublishedLoss, 'rank' | 'page' | 'since'>;
}

export async function publish(entries: Entry[], options: PublishOptions): Promise<Publication> {
  const { title, route, hasPrivateLedgers } = options;
  const listed = entries.flatMap(({ result, unlisted }) => (unlisted ? [] : result));
  const unlisted = entries.flatMap(({ result, unlisted }) => (unlisted ? result : []));
  // The site is as old as its oldest verdict.
  const [judgedAt = new Date().toISOString()] = entries.map(({ result }) => result.judgedAt).sort();
  const hiddenIds = [...options.withheldIds, ...unlisted.map(({ ledger }) => ledger.id)];
  const history = extendHistory(options.history, { at: judgedAt, results: listed, hiddenIds });
  const stepsOf = stepsByLoss(history);
  // Ranked apart, because gaps in the public ranks would give unlisted losses away.
  const rankOf = ranking(listed, unlisted);

  const linksByRepo = new Map<string, Links>();
  const ledgers: PublishedLedger[] = [];
  const details: LossDetail[][] = [];
  for (const entry of entries) {
    const { id, repo } = entry.result.ledger;
    const links = linksByRepo.get(repo) ?? (await linksInto(await openRepo(repo)));
    linksByRepo.set(repo, links);
    const setting: Setting = {
      heading: { ...headingOf(entry, options), route },
      policy: policyFor(entry.result, options, links),
      placeOf: (result) => ({
        rank: rankOf(result),
        page: `${route}${encodeURIComponent(id)}/${result.loss}${options.trailingSlash ? '/' : ''}`,
        since: options.history && sinceOf(stepsOf(id, result.loss)),
      }),
    };
    ledgers.push(ledgerOf(entry.result, setting));
    const changesOf = (loss: string): Change[] =>
      stepsOf(id, loss).filter((step) => step.verdict !== 'REMOVED');
    details.push(detailsOf(entry.result, setting, changesOf));
  }

  const site: PublishedSite = {
    ...dated(judgedAt, options),
    title,
    route,
    ledgers: ledgers.filter((ledger) => !ledger.unlisted),
    summary: tally(listed.flatMap(({ losses }) => losses)),
    hasPrivateLedgers,
    trend: trendOf(history),
  };
  return { site, ledgers, details: details.flat(), history };
}

/** One ledger with no site around it. */
export async function publishLedger(
  entry: Entry,
  options: LedgerOptions,
): Promise<PublishedLedger> {
  const { result } = entry;
  const rankOf = ranking([result]);
  return ledgerOf(result, {
    heading: headingOf(entry, options),
    policy: policyFor(result, options, await linksInto(await openRepo(result.ledger.repo))),
    placeOf: (loss) => ({ rank: rankOf(loss) }),
  });
}

function ledgerOf(result: LedgerResult, { heading, policy, placeOf }: Setting): PublishedLedger {
  // Ledgers in one repo share their evidence, and some of them may be private.
  const cited = projectsOf(result.ledger.losses);
  const projects = result.projects.filter(({ name }) => cited.has(name));
  return {
    ...heading,
    losses: result.losses.map((loss) => ({ ...redactLoss(loss, policy), ...placeOf(loss) })),
    projects: projects.map((project) => redactProject(project, policy)),
    summary: tally(result.losses),
  };
}

function detailsOf(
  { losses }: LedgerResult,
  { heading, policy, placeOf }: Setting,
  changesOf: (loss: string) => Change[],
): LossDetail[] {
  const neighbour = (index: number): Neighbour | undefined => {
    const found = losses[index];
    return found && { loss: found.loss, title: found.title, page: placeOf(found).page };
  };
  return losses.map((loss, index) => ({
    ...redactLoss(loss, { ...policy, chooseCases: casesForLossPage }),
    ...placeOf(loss),
    judgedAt: heading.judgedAt,
    expiresAt: heading.expiresAt,
    ledger: heading,
    history: changesOf(loss.loss),
    previous: neighbour(index - 1),
    next: neighbour(index + 1),
  }));
}

function ranking(...groups: LedgerResult[][]): (loss: LossResult) => number {
  const sorted = groups.flatMap((group) => group.flatMap(({ losses }) => losses).sort(worstFirst));
  const ranks = new Map(sorted.map((loss, rank) => [loss, rank]));
  return (loss) => ranks.get(loss) ?? ranks.size;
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
