import { createHash } from 'node:crypto';
import type { Reason } from '../judgement.js';
import type { Ledger, Loss, TestClaim } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';
import { isSameTest, readTest, termsOf, testsOf } from './guard.js';
import { lossChanges } from './loss-changes.js';
import { doubtAboutApprovals, doubtAboutLedger, NEVER_APPROVED } from './records/doubts.js';
import { type Approved, History } from './records/history.js';
import { readReviewers } from './records/keys.js';
import type { TestContent } from './records/record.js';
import { type Decision, type Finding, worstFirst } from './types.js';

/** Everything that differs between a ledger and its approvals, harmless or not. */
export interface Examination {
  ledger: Ledger;
  repo: Repo;
  history: History;
  /** Why no loss can be trusted. */
  doubt?: Reason;
  /** Each loss, removed ones last, followed by its test claims. */
  guards: Guard[];
}

export interface Guard {
  loss: Loss;
  /** Absent for the loss's own entry in the ledger. */
  claim?: TestClaim;
  approved?: Decision;
  /** Why its approval does not count. */
  doubt?: Reason;
  /** Worst first. */
  findings: IdentifiedFinding[];
}

/** The id stays the same for as long as the change does, wherever it moves in its file. */
export type IdentifiedFinding = Finding & { id: string };

export async function examine(
  ledger: Ledger,
  repo: Repo,
  keyFiles: string[],
): Promise<Examination> {
  const reviewers = readReviewers(keyFiles);
  const history = new History(ledger.repo, ledger.id, reviewers);
  const { trusted, claimed } = history;
  const approvals = history.ofKind('approval');
  const doubt = doubtAboutLedger(ledger, history, reviewers);
  const identify = identifier(history);
  const changesIn = testComparer(repo, ledger);

  // What is added after an approval of everything needs none; what a partial one left out does.
  const mayLackApproval = reviewers.size === 0 || approvals.some(({ whole }) => whole);
  const standing = (
    own: Approved<unknown>[] = [],
    asClaimed: Approved<unknown>[] = [],
  ): Pick<Guard, 'approved' | 'doubt'> => {
    const latest = own.at(-1)?.record;
    const lack = latest || mayLackApproval ? undefined : NEVER_APPROVED;
    return {
      approved: latest && history.decisionOf(latest),
      doubt: doubt ?? doubtAboutApprovals(asClaimed, history) ?? lack,
    };
  };

  const guards: Guard[] = [];
  const removed = removedLosses(ledger, history);
  for (const loss of [...ledger.losses, ...removed]) {
    const own = trusted.losses.get(loss.id);
    const terms = removed.has(loss) ? undefined : termsOf(loss);
    const earlier = own?.map(({ content }) => content) ?? (approvals.length > 0 ? [undefined] : []);
    const findings = earlier.flatMap((before) => lossChanges(before, terms));
    guards.push({
      loss,
      ...standing(own, claimed.losses.get(loss.id)),
      findings: identify(findings, loss.id),
    });

    for (const claim of loss.claims.filter((it) => it.kind === 'test')) {
      const byLoss = trusted.tests.get(claim.test);
      // A loss that newly cites a file holds it to what was approved for the others.
      const versions = byLoss?.get(loss.id) ?? othersVersions(claim.test, ledger, history);
      const findings: Finding[] = [];
      for (const { content } of versions) findings.push(...(await changesIn(claim, content)));
      guards.push({
        loss,
        claim,
        ...standing(versions, claimed.tests.get(claim.test)?.get(loss.id)),
        findings: identify(findings, ''),
      });
    }
  }
  return { ledger, repo, history, doubt, guards };
}

function othersVersions(
  file: string,
  ledger: Ledger,
  { trusted }: History,
): Approved<TestContent>[] {
  return [...(trusted.tests.get(file) ?? [])].flatMap(([id, versions]) => {
    const loss = ledger.losses.find((it) => it.id === id);
    const cites = [loss, ...(trusted.losses.get(id) ?? []).map(({ content }) => content)];
    return cites.some((it) => it && testsOf(it).includes(file)) ? versions : [];
  });
}

function removedLosses(ledger: Ledger, { trusted }: History): Set<Loss> {
  const present = new Set(ledger.losses.map(({ id }) => id));
  return new Set(
    [...trusted.losses].flatMap(([id, versions]) => {
      const terms = present.has(id) ? undefined : versions.find(({ content }) => content)?.content;
      return terms ? [{ id, title: terms.title, line: 1, claims: [], breaks: [] }] : [];
    }),
  );
}

/** Compares each approved version once, and loads the rules only for a file that differs. */
function testComparer(
  repo: Repo,
  { losses }: Ledger,
): (claim: TestClaim, approved: TestContent) => Promise<Finding[]> {
  const compared = new Map<TestContent, (title?: string) => Finding[]>();
  const compare = async (
    file: string,
    before: TestContent,
  ): Promise<(title?: string) => Finding[]> => {
    const snapshots = before.snapshots.map((snapshot) => snapshot.file);
    const after = readTest(repo, file, snapshots);
    if (after && isSameTest(before, after)) return () => [];
    if (!after) {
      const message = 'the test file was deleted';
      return () => [{ rule: 'file-deleted', severity: 'CRITICAL', message, file }];
    }
    const cited = losses
      .filter((loss) => testsOf(loss).includes(file))
      .flatMap(({ claims, breaks }) => [...claims, ...breaks])
      .flatMap((it) => ('file' in it ? it.file : []));
    const { testChanges } = await import('./test-changes.js');
    return testChanges(file, before, after, cited);
  };
  return async (claim, approved) => {
    const findingsFor = compared.get(approved) ?? (await compare(claim.test, approved));
    compared.set(approved, findingsFor);
    return findingsFor(claim.case);
  };
}

/** Gives findings their ids and rejections, without repeats and worst first. */
function identifier(history: History): (findings: Finding[], scope: string) => IdentifiedFinding[] {
  const rejections = new Map(
    history.records.flatMap((record) => record.rejects.map(({ finding }) => [finding, record])),
  );
  return (findings, scope) => {
    const identified = findings.map((finding): [string, IdentifiedFinding] => {
      const { rule, file, message, excerpt, line } = finding;
      const code = [excerpt?.before, excerpt?.after].map((text) => text?.replace(/[\s;,'"]/g, ''));
      const id = createHash('sha256')
        .update(JSON.stringify([scope, rule, file, message, code]))
        .digest('hex')
        .slice(0, 10);
      const rejection = rejections.get(id);
      const rejected = rejection && history.decisionOf(rejection);
      return [`${id} ${line}`, { id, ...finding, rejected }];
    });
    return [...new Map(identified).values()].sort(worstFirst);
  };
}
