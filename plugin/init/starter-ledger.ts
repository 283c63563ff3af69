import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { dump } from 'js-yaml';
import { outlineOf } from '../ledger/outline.js';
import { mayHoldFences } from '../ledger/syntax.js';
import { readRepoFile } from '../repo/paths.js';
import { type Commands, LIGHT_NAME, PROJECT_NAME } from './commands.js';
import { isInstalled, type Project } from './project.js';

const FENCE = '```';
const TEST_FILE = /\.(test|spec)\.[cm]?[jt]sx?$/;
const ANOTHER_RUNNERS = /(^|\/)(e2e|cypress|playwright|(__)?fixtures(__)?)\//;

interface StarterLoss {
  title: string;
  prose: string;
  covers?: Record<string, string>[];
}

/** The ledger that the project has, or else where a new one goes. */
export function ledgerPathIn({ repo, site }: Project): string {
  const folder = site?.folder ?? '.';
  const isLedger = (file: string): boolean => {
    const text = (/\.mdx?$/.test(file) && !isInstalled(file) && readRepoFile(repo, file)) || '';
    return mayHoldFences(text) && outlineOf(text).fences.length > 0;
  };
  const existing = repo.files.find(
    (file) => (folder === '.' || file.startsWith(`${folder}/`)) && isLedger(file),
  );
  const hasDocs = !site || existsSync(join(repo.root, folder, 'docs'));
  return existing ?? posix.join(folder, hasDocs ? 'docs' : 'src/pages', 'loss-ledger.md');
}

/** It cites only guards that the project really has. With none, its one loss is unclaimed. */
export function starterLedger(project: Project, commands: Commands, path: string): string {
  const found = [brokenLinks(project), failingTests(project, commands)].filter((loss) => !!loss);
  const losses = found.length > 0 ? found : [NO_GUARD_YET];
  const id = (index: number): string => `L${index + 1}`;
  const sections = losses.flatMap(({ prose, covers }, index) => [
    `**${id(index)}** ${prose}`,
    ...(covers ? [fence('ledgerlight', { loss: id(index), covers })] : []),
  ]);
  return `${[
    '# Loss ledger',
    'The outcomes that must never happen, and what guards each one. Replace these first entries with the losses that matter to you.',
    fence('ledgerlight-config', { repo: posix.relative(`/${posix.dirname(path)}`, '/') || '.' }),
    '## Loss list',
    losses.map(({ title }, index) => `- **${id(index)}** ${title}`).join('\n'),
    '## Lights',
    ...sections,
  ].join('\n\n')}\n`;
}

const NO_GUARD_YET: StarterLoss = {
  title: 'A user loses their data.',
  prose:
    'Nothing guards this yet, so the gate fails. Cite a test under `covers` in a `ledgerlight` block.',
};

function brokenLinks({ repo, site }: Project): StarterLoss | undefined {
  const config = (site && readRepoFile(repo, site.config)) ?? '';
  if (!site || !/^\s*onBrokenLinks: *['"]throw['"]/m.test(config)) return undefined;
  return {
    title: 'The site is published with a link to a page that it does not have.',
    prose:
      'Docusaurus fails the build on a broken link while `onBrokenLinks` is `throw`. A `symbol` claim shows only that the setting is still there; a `test` claim shows that a guard ran and passed.',
    covers: [{ symbol: 'onBrokenLinks', file: site.config }],
  };
}

function failingTests({ repo }: Project, commands: Commands): StarterLoss | undefined {
  if (!commands.test) return undefined;
  const test = repo.files.find(
    (file) => TEST_FILE.test(file) && !ANOTHER_RUNNERS.test(file) && !isInstalled(file),
  );
  return {
    title: 'A change is released while the tests fail.',
    prose: 'This is lit only while the latest run of the tests passed, and is current.',
    covers: [
      { light: LIGHT_NAME, project: PROJECT_NAME },
      ...(test && commands.writesReport ? [{ test, project: PROJECT_NAME }] : []),
    ],
  };
}

function fence(tag: string, body: object): string {
  return `${FENCE}${tag}\n${dump(body, { lineWidth: -1, skipInvalid: true })}${FENCE}`;
}
