import { publish } from '../../plugin/publish/publication.js';
import { tally } from '../../plugin/verdict/summary.js';

export const COMMIT = '7c3a1e9'.padEnd(40, '0');
export const MONDAY = '2027-03-01T09:30:00.000Z';

const TEST_CLAIM = { kind: 'test', test: 'test/a.test.ts', project: 'unit', line: 14 };

export const claimResult = (fields = {}) => ({
  claim: TEST_CLAIM,
  verdict: 'LIT',
  detail: '1 of 1 cases passed in the "unit" report',
  cases: [{ title: 'refuses', status: 'passed', durationMs: 4 }],
  ...fields,
});

export const lit = (fields = {}) => ({
  verdict: 'LIT',
  headline: '',
  passes: true,
  claims: [claimResult()],
  ...fields,
});

export const dark = (cause = 'FAILED', fields = {}) => ({
  verdict: 'DARK-IN-PRACTICE',
  cause,
  headline: `${cause}: a reason`,
  remedy: 'Mend it.',
  passes: false,
  claims: [claimResult({ verdict: cause, detail: 'a reason' })],
  ...fields,
});

export const unclaimed = () => dark('UNCLAIMED', { verdict: 'UNCLAIMED', claims: [] });

export const accepted = () =>
  dark('SKIPPED', {
    passes: true,
    accepted: { until: '2027-04-01', reason: 'Vendor outage', verdicts: ['SKIPPED'], holds: true },
  });

/** A ledger in `space` whose losses, given as `{ L1: lit() }`, have been judged so. */
export function entryOf(space, id, verdicts, { unlisted = false, ...result } = {}) {
  const losses = Object.entries(verdicts).map(([loss, fields]) => ({
    loss,
    title: `Loss ${loss} of ${id}.`,
    line: 3,
    ...fields,
  }));
  const written = losses.map(({ claims }) => ({ claims: claims.map(({ claim }) => claim) }));
  return {
    title: `The ${id} ledger`,
    page: `/docs/${id}`,
    unlisted,
    result: {
      ledger: { id, path: space.path(`${id}.md`), repo: space.root, losses: written },
      commit: COMMIT,
      judgedAt: MONDAY,
      projects: [],
      losses,
      notes: [],
      summary: tally(losses),
      exitCode: 0,
      ...result,
    },
  };
}

export const OPTIONS = {
  title: 'Harbour',
  route: '/losses/',
  trailingSlash: false,
  expiresAfter: 7 * 86_400_000,
  freshness: true,
  failureMessages: false,
  sourceExcerpts: false,
  hasPrivateLedgers: false,
  withheldIds: [],
};

export const published = (entries, options = {}) => publish(entries, { ...OPTIONS, ...options });

/**
 * A ledger with every optional field in use. `free` is added to all free text, `text` to failure
 * text, `code` to excerpts, and `extra` is spread into every object.
 */
export function fullEntry(space, { free = '', text = '', code = '', extra = {} } = {}) {
  const stamp = { commit: COMMIT, startedAt: MONDAY, ...extra };
  const runUrl = 'https://github.com/acme/shop/actions/runs/7';
  const run = { ...stamp, provenance: { ...stamp, workflow: 'ci.yml', runId: 7, runUrl } };
  const reason = { detail: `a reason ${free}`, remedy: `Mend it ${free}`, ...extra };
  const excerpt = { before: `a < b ${code}`, after: `a <= b ${code}`, ...extra };
  const decision = { by: 'Test', at: MONDAY, reason: `Agreed ${free}`, signed: true, ...extra };
  const finding = { rule: 'skip', severity: 'CRITICAL', message: `skipped ${free}`, ...extra };
  const review = {
    approved: decision,
    findings: [{ ...finding, file: 'test/a.test.ts', line: 2, excerpt, rejected: decision }],
    ...extra,
  };
  const message = `expected 1 to be 2 ${text}`;
  const failure = { title: `fails ${free}`, status: 'failed', durationMs: 1.5, on: 'firefox' };
  const cases = [...Array(5)].map(() => ({ ...failure, message, ...extra }));
  const claims = [
    { ...TEST_CLAIM, case: `fails ${free}`, on: ['firefox'] },
    { kind: 'file', file: 'lib/a.ts', line: 15 },
    { kind: 'symbol', symbol: 'guard', file: 'lib/a.ts', line: 16 },
    { kind: 'commit', commit: '7c3a1e9', line: 17 },
    { kind: 'light', light: 'backup', project: 'ops', line: 18 },
  ].map((claim) => ({
    claim: { ...claim, ...extra },
    verdict: 'FAILED',
    ...reason,
    ...{ cases, run, message, review },
  }));
  const defect = {
    ...{ name: `off by one ${free}`, source: 'replay', status: 'PROVEN', detail: `caught ${free}` },
    ...{ file: 'lib/a.ts', excerpt, caughtBy: `fails ${free}`, recordedAt: MONDAY, commit: COMMIT },
    ...extra,
  };
  const L1 = dark('FAILED', {
    headline: `FAILED: ${reason.detail}`,
    remedy: reason.remedy,
    accepted: { ...accepted().accepted, reason: `Outage ${free}`, holds: false, ...extra },
    proof: { status: 'PROVEN', defects: [defect], ...extra },
    ...{ claims, review, ...extra },
  });
  const counts = { reports: 1, passed: 0, failed: 5, skipped: 0, unreadable: false };
  const projects = [{ name: 'unit', formats: ['CTRF'], ...counts, run, problem: reason, ...extra }];
  const losses = { L1, L2: lit(), L3: unclaimed(), L4: accepted() };
  return entryOf(space, 'shop', losses, { projects, ...extra });
}
