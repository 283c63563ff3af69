import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remove, scratchFolder, writeFiles } from './scratch.mjs';

const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const FILES = 10_000;
const LOSSES = 10;
const BREAKS = [
  { name: 'ends early', replace: 'days < LIMIT', with: 'days < LIMIT - 1' },
  { name: 'ends late', replace: 'days < LIMIT', with: 'days <= LIMIT' },
];
const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json'];
const RULE = 'const LIMIT = 14;\nexport const holds = (days) => days < LIMIT;\n';

const losses = Array.from({ length: LOSSES }, (_, index) => ({
  id: `L${index + 1}`,
  file: `lib/rule-${index}.js`,
  test: `test/rule-${index}.test.js`,
}));

/** `prove` over 20 breaks, beside Vitest alone making the same runs on files broken in place. */
export async function benchProve() {
  const root = scratchFolder();
  try {
    makeRepo(root);
    runVitest(root, losses[0].test, 0);
    // Before and after, so that a machine that is speeding up or slowing down favours neither.
    const before = timed(() => runBare(root));
    const seconds = timed(() => runProve(root));
    const after = timed(() => runBare(root));
    const name = `prove: ${LOSSES * BREAKS.length} breaks, ${FILES.toLocaleString('en')} files`;
    return [{ name, seconds, baselineSeconds: (before + after) / 2 }];
  } finally {
    remove(root);
  }
}

function makeRepo(root) {
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': '{"type":"module"}\n',
    'ledger.md': ledger(),
  };
  for (const { file, test } of losses) {
    files[file] = RULE;
    files[test] = `import { expect, test } from 'vitest';
import { holds } from '../${file}';
test('holds through its last day', () => expect([13, 14].map(holds)).toEqual([true, false]));\n`;
  }
  for (let index = Object.keys(files).length; index < FILES; index++) {
    files[`src/part-${index % 500}/file-${index}.js`] = `export const n = ${index};\n`.repeat(80);
  }
  writeFiles(root, files);
  symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'), 'junction');

  const config = ['user.name=Bench', 'user.email=bench@example.invalid', 'gc.auto=0'];
  const git = (...args) =>
    execFileSync('git', [...config.flatMap((entry) => ['-c', entry]), ...args], { cwd: root });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-gpg-sign', '--message', 'Start');
}

function ledger() {
  const fence = (tag, body) => `\`\`\`${tag}\n${JSON.stringify(body)}\n\`\`\`\n`;
  return [
    fence('ledgerlight-config', { repo: '.' }),
    '## Loss list\n',
    ...losses.map(({ id }) => `- **${id}** A rule ends on the wrong day.`),
    '\n## Lights\n',
    ...losses.map(({ id, file, test }) =>
      fence('ledgerlight', {
        loss: id,
        covers: [{ test, project: 'unit' }],
        breaks: BREAKS.map((defect) => ({ ...defect, file })),
      }),
    ),
  ].join('\n');
}

function runBare(root) {
  for (const { file, test } of losses) {
    const original = readFileSync(join(root, file), 'utf8');
    runVitest(root, test, 0);
    for (const defect of BREAKS) {
      writeFileSync(join(root, file), original.replace(defect.replace, defect.with));
      runVitest(root, test, 1);
    }
    writeFileSync(join(root, file), original);
  }
}

function runVitest(root, test, exitCode) {
  runNode(root, [...VITEST, test, '--outputFile=report.json'], exitCode);
}

/** It exits 0 only when every break was caught. */
function runProve(root) {
  const runner = `unit="${process.execPath}" ${VITEST.join(' ')} {files} --outputFile={report}`;
  runNode(root, [join(PROJECT, 'dist/bin.js'), 'prove', 'ledger.md', '--runner', runner], 0);
}

function runNode(cwd, args, exitCode) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status !== exitCode) throw new Error(`${args[0]} exited ${status}:\n${stdout}${stderr}`);
}

function timed(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}
