import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gatherEvidence } from '../../plugin/evidence/gather.js';
import { openRepo } from '../../plugin/repo/repo.js';
import { readReport } from '../../plugin/reports/read.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { judgeLightClaim } from '../../plugin/verdict/light-claim.js';
import { judgeTestClaim } from '../../plugin/verdict/test-claim.js';
import { projectRoot, workspace } from './workspace.js';

export const corpus = join(projectRoot, 'fixtures/reports');
export const fixture = (name) => readFileSync(join(corpus, name), 'utf8');

/** Judges each claim, as part of one loss, on a project "p" that is given these sources. */
export async function judgeAll(root, locations, claims, options = {}) {
  const { cites = [], project = {}, now = Date.now(), ...overrides } = options;
  const sources = locations.map((location) => ({ location, baseDir: root }));
  const projects = new Map([['p', { sources, ...project }]]);
  const settings = { ...DEFAULT_SETTINGS, freshness: false, projects, ...overrides };
  const full = claims.map((claim) => ({
    kind: claim.light ? 'light' : 'test',
    project: 'p',
    ...claim,
  }));
  const loss = { claims: [...full, ...cites.map((file) => ({ kind: 'file', file }))] };
  const evidence = await gatherEvidence(await openRepo(root), [loss], settings);
  return full.map((claim) => ({
    ...(claim.light ? judgeLightClaim : judgeTestClaim)(claim, loss, evidence, settings, now),
    summary: evidence.summaries[0],
  }));
}

/** One claim, in a new folder of these files, on all the reports in its `reports/`. */
export async function judge(files, claim, options) {
  const cited = typeof claim === 'string' ? { test: claim } : claim;
  const [judgement] = await judgeAll(workspace(files).root, ['reports'], [cited], options);
  return judgement;
}

export const verdictOf = async (...args) => (await judge(...args)).verdict;

/** Reads a report that arrives in chunks of this size. */
export function read(content, { name = 'report', discovered = false, chunk = 1 << 16 } = {}) {
  const bytes = Buffer.from(content);
  async function* open() {
    for (let at = 0; at < bytes.length; at += chunk) yield bytes.subarray(at, at + chunk);
  }
  return readReport({ name, discovered, open });
}

/** JUnit XML from `[attributes, children]` pairs, in one suite. */
export function junit(cases, suite = 'name="suite"', root = '') {
  const elements = cases.map((one) => {
    const [attributes, children = ''] = [one].flat();
    return `<testcase ${attributes}>${children}</testcase>`;
  });
  return `<testsuites ${root}><testsuite ${suite}>${elements.join('\n')}</testsuite></testsuites>`;
}

/** Playwright JSON from `{ 'a.spec.ts': [[title, project, status]] }`. */
export function playwrightReport(files, config = {}) {
  const suites = Object.entries(files).map(([file, tests]) => ({
    title: file,
    file,
    specs: tests.map(([title, projectName = '', status = 'expected']) => ({
      title,
      tests: [{ projectName, status, expectedStatus: 'passed', results: [{ status: 'passed' }] }],
    })),
  }));
  return JSON.stringify({ config: { rootDir: '/ci', ...config }, suites, errors: [] });
}
