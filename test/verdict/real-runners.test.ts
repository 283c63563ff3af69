// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are source text
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgeAll } from '../support/evidence.js';
import { projectRoot, workspace } from '../support/workspace.js';

const IMPORT = "import { describe, expect, test } from 'vitest';\n";
const SOUND = {
  'each.test.ts': `${IMPORT}describe.each([1, 2])('with %i', (n) => {
    test('is literal', () => {});
    test.for([{ a: 1 }])('has $a at 100%%', () => {});
  });
  test.each\`\n a \n \${1} \n\`('row $a', () => {});`,
  'titles.test.ts': `${IMPORT}class Cart {}
  describe(Cart, () => test('a > b & "c" 🦀', () => {}));
  for (const n of [1, 2]) test(\`loop \${n}\`, () => {});
  test('tab\\there', () => {});
  test('', () => {});
  describe('outer', () => { describe('', () => test('twice', () => {})); test('twice', () => {}); });`,
  'extended.test.ts': `import { test as base, suite as group } from 'vitest';
  import { contract } from './contract';
  const check = base.extend<{ n: number }>({ n: 1 });
  group.concurrent('g', () => { check('uses a fixture', ({ n }) => {}); contract('memory'); });
  check.skipIf(false)('is not skipped', () => {});`,
  'view.test.jsx': `${IMPORT}test('renders', () => { expect(<p>it's</p>).toBeTruthy(); });`,
};

test('sound tests of every style are lit by a real Vitest run, and hollow ones are not', async () => {
  const hollow = {
    'fails.test.ts': `${IMPORT}test.fails('a', () => { throw 1; });`,
    'hidden.test.ts': `${IMPORT}test('a', () => {}); if (process.env.NO_SUCH) test('b', () => {});`,
  };
  const { root, exec, path } = workspace({
    ...SOUND,
    ...hollow,
    'contract.ts': `${IMPORT}export const contract = (name) => test(\`\${name} stores\`, () => {});`,
    'vitest.config.mjs': "export default { cacheDir: '.cache', test: { isolate: false } };",
  });
  symlinkSync(join(projectRoot, 'node_modules'), path('node_modules'), 'junction');
  const reporters = ['json', 'junit'].flatMap((name) => [
    `--reporter=${name}`,
    `--outputFile.${name}=${name}.out`,
  ]);
  const run = await exec(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...reporters]);
  expect(run.code).toBe(0);

  const claims = Object.keys({ ...SOUND, ...hollow }).map((test) => ({ test }));
  for (const report of ['json.out', 'junit.out']) {
    const judgements = await judgeAll(root, [report], claims, { freshness: true });
    expect(judgements.map(({ verdict }) => verdict)).toEqual([
      'LIT',
      'LIT',
      'LIT',
      'LIT',
      'FAILED',
      'SKIPPED',
    ]);
  }
});
