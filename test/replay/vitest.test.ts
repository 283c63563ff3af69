import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  COOLDOWN,
  COOLDOWN_TEST,
  dayEarly,
  reworded,
  shop,
  snapshotOf,
  testClaim,
  VITEST,
} from './shop.js';

const variant = (name, changes) => ({ ...dayEarly, name, ...changes });
const testOf = (body) =>
  `import { expect, test } from 'vitest';\nimport { inCooldown } from '../lib/cooldown.js';\n${body}\n`;

describe('prove, with the real Vitest', () => {
  test('tells a catch from a miss, and verify then shows both', async () => {
    const space = shop({
      L1: { covers: [testClaim], breaks: [{ ...dayEarly, expect: 'boundary day' }] },
      L2: { covers: [testClaim], breaks: [reworded] },
      L3: { covers: [{ ...testClaim, case: 'ends after it' }], breaks: [dayEarly] },
    });
    const before = snapshotOf(space.root);
    const { code, results, outcomes } = await space.prove(`${VITEST.replace('=', '=npx ')}`);
    expect([code, ...results]).toEqual([1, 'caught', 'missed', 'missed']);
    expect(snapshotOf(space.root).filter((line) => !line.startsWith('.ledgerlight'))).toEqual(
      before,
    );
    expect(JSON.parse(space.read(outcomes[0].record))).toMatchObject({
      version: 1,
      loss: 'L1',
      commit: space.git(['rev-parse', 'HEAD']),
      caughtBy: 'holds on the boundary day',
    });

    const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json'];
    await space.exec(process.execPath, [...vitest, '--outputFile=dist/unit.json']);
    const { result } = await space.verify(['ledger.md', '--report', 'unit=dist/unit.json']);
    expect(result.losses.map(({ verdict, proof }) => [verdict, proof.status])).toEqual([
      ['LIT', 'PROVEN'],
      ['DARK-IN-PRACTICE', 'BROKEN'],
      ['DARK-IN-PRACTICE', 'BROKEN'],
    ]);
  });

  test('calls nothing caught that a sound case did not fail on', async () => {
    const citing = (name, defect = dayEarly) => ({
      covers: [{ test: `test/${name}.test.js`, project: 'unit' }],
      breaks: [defect],
    });
    const breaks = [
      variant('absent', { replace: 'weeks' }),
      variant('twice', { replace: 'days' }),
      variant('no file', { file: 'lib/gone.js' }),
      variant('syntax', { with: 'days <' }),
      variant('throws on import', { replace: '= 14', with: '= missing()' }),
      variant('other failure', { expect: 'refund' }),
    ];
    const space = shop(
      {
        L1: { covers: [testClaim], breaks },
        L2: citing('red'),
        L3: citing('skipped'),
        L4: citing('skips-itself'),
        L5: citing(
          'lazy',
          variant('bad import', { replace: '= 14;', with: "= 14; import './x';" }),
        ),
        L6: { covers: [{ ...testClaim, project: 'e2e' }], breaks: [dayEarly] },
      },
      {
        'test/red.test.js': testOf("test('red', () => expect(inCooldown(0)).toBe(false));"),
        'test/skipped.test.js': testOf("test.skip('later', () => {});"),
        'test/skips-itself.test.js': testOf("test.runIf(inCooldown(13))('shy', () => {});"),
        'test/lazy.test.js':
          "import { test } from 'vitest';\ntest('loads', () => import('../lib/cooldown.js'));\n",
      },
    );
    const { code, results, outcomes } = await space.prove(VITEST);
    expect(results).toEqual([
      ...['anchor', 'anchor', 'anchor', 'does-not-load', 'does-not-load', 'wrong-failure'],
      ...['red-baseline', 'empty-baseline', 'did-not-run', 'does-not-load', 'no-runner'],
    ]);
    expect(code).toBe(1);
    for (const { record } of outcomes) {
      expect(space.read(record)).not.toMatch(/AssertionError|missing\b.*defined|ledgerlight-prove/);
    }
  });

  test('gives up on a break that hangs', async () => {
    const space = shop({
      L1: {
        covers: [testClaim],
        breaks: [variant('hangs', { replace: 'return', with: 'for (;;);' })],
      },
    });
    const { outcomes } = await space.prove(VITEST, ['--timeout', '8s']);
    expect(outcomes).toMatchObject([{ outcome: 'inconclusive', reason: 'timeout' }]);
  });

  test('plants a break of several lines in CRLF sources, whose names are not shell text', async () => {
    const crlf = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const name = 'test/é $(touch x); & b.test.js';
    const defect = variant('two lines', {
      replace: '{\n  return days',
      with: '{\n  return 1 + days',
    });
    const space = shop(
      { L1: { covers: [{ test: name, project: 'unit' }], breaks: [defect] } },
      { 'lib/cooldown.js': crlf(COOLDOWN), [name]: crlf(COOLDOWN_TEST) },
    );
    const { code, results } = await space.prove(VITEST);
    expect([code, ...results]).toEqual([0, 'caught']);

    space.write({ 'lib/cooldown.js': COOLDOWN, [name]: COOLDOWN_TEST });
    expect((await space.prove(VITEST, ['--due'])).results).toEqual([]);
  });

  test('catches a break in a workspace package, from a package that imports it by name', async () => {
    const claim = { test: 'packages/app/app.test.js', project: 'unit' };
    const space = shop(
      { L1: { covers: [claim], breaks: [{ ...dayEarly, file: 'packages/rules/index.js' }] } },
      {
        'packages/rules/package.json': '{"name":"@shop/rules","type":"module","main":"index.js"}',
        'packages/rules/index.js': COOLDOWN,
        'packages/app/package.json': '{"type":"module"}',
        [claim.test]: COOLDOWN_TEST.replace('../lib/cooldown.js', '@shop/rules'),
      },
    );
    mkdirSync(space.path('node_modules/@shop'));
    symlinkSync(space.path('packages/rules'), space.path('node_modules/@shop/rules'), 'junction');
    const runner = 'unit=cd packages/app && vitest run {files} --reporter=junit > {report}';
    expect((await space.prove(runner)).results).toEqual(['caught']);
  });

  test("builds in the copy, and one break's build never reaches the user or the next break", async () => {
    const built = { test: 'test/built.test.js', project: 'unit' };
    const space = shop(
      {
        L1: { covers: [{ ...built, project: 'plain' }], breaks: [reworded] },
        L2: { covers: [built], breaks: [dayEarly, variant('no build', { with: '/* stop */ 1' })] },
        L3: { covers: [{ ...built, project: 'plain' }], breaks: [reworded] },
      },
      {
        'build.js': `import fs from 'node:fs';
          const code = fs.readFileSync('lib/cooldown.js', 'utf8');
          fs.writeFileSync('dist/cooldown.js', code);
          if (code.includes('stop')) process.exit(1);`,
        'dist/cooldown.js': COOLDOWN,
        [built.test]: COOLDOWN_TEST.replace('../lib', '../dist'),
      },
    );
    const runners = [VITEST.replace('=', '=node build.js && '), VITEST.replace('unit', 'plain')];
    const { results } = await space.prove(runners);
    expect(results).toEqual(['missed', 'caught', 'runner-failed', 'missed']);
    expect(space.read('dist/cooldown.js')).toBe(COOLDOWN);
  });
});
