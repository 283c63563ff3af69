import { readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { CHECK, COOLDOWN, dayEarly, lightClaim, reworded, shop, testClaim } from './shop.js';

const guarded = (...breaks) => ({ covers: [lightClaim], breaks });
const idsOf = ({ outcomes }) => outcomes.map(({ loss, name }) => `${loss} ${name}`);

describe('a light as a guard', () => {
  test('such as a type check is decided by its exit code', async () => {
    const defect = { name: 'text', file: 'price.ts', replace: '= 5', with: "= '5'" };
    const breaks = [
      { ...defect, expect: 'not assignable' },
      { ...defect, name: 'dearer', with: '= 6' },
      { ...defect, name: 'other error', with: '= five', expect: 'not assignable' },
    ];
    const space = shop({ L1: guarded(...breaks) }, { 'price.ts': 'export const p: number = 5;\n' });
    const { results, outcomes } = await space.prove('check=tsc --noEmit price.ts');
    expect(results).toEqual(['caught', 'missed', 'wrong-failure']);
    expect(outcomes[0].caughtBy).toBe('check');
  });

  test.each([
    ['red-baseline', 'check=node -e "process.exit(3)"'],
    ['runner-failed', 'check=no-such-program-here'],
    ['runner-failed', 'check=node -e "process.kill(process.pid, 9)"'],
  ])('is inconclusive (%s) with %s', async (reason, runner) => {
    expect((await shop({ L1: guarded(dayEarly) }).prove(runner)).results).toEqual([reason]);
  });

  test('catches without the other guards, but does not miss for them', async () => {
    const space = shop({ L1: { covers: [testClaim, lightClaim], breaks: [dayEarly, reworded] } });
    expect((await space.prove(CHECK)).results).toEqual(['caught', 'no-runner']);
  });
});

describe('prove', () => {
  test('runs one baseline for all the breaks that share a guard', async () => {
    const log = workspace({ runs: '' });
    const space = shop({ L1: guarded(dayEarly, reworded), L2: guarded(dayEarly) });
    await space.prove(
      `check=LOG='${log.path('runs')}' node -e "fs.appendFileSync(process.env.LOG, 'x')"`,
    );
    expect(log.read('runs')).toBe('xxxx');
  });

  test('selects by loss and by shard, with every break in exactly one shard', async () => {
    const space = shop({ L1: guarded(dayEarly, reworded), L2: guarded(dayEarly) });
    expect(idsOf(await space.prove(CHECK, ['--loss', 'l2']))).toEqual(['L2 ends a day early']);
    const shards = ['1/4', '2/4', '3/4', '4/4'].map((shard) =>
      space.prove(CHECK, ['--shard', shard]),
    );
    expect((await Promise.all(shards)).flatMap(idsOf)).toEqual([
      'L1 ends a day early',
      'L1 reworded',
      'L2 ends a day early',
    ]);
    expect(readdirSync(space.path('.ledgerlight/proofs'))).toHaveLength(4);
  });

  test('with --due replays what is missed or changed, and rests on what is proven', async () => {
    const space = shop({ L1: guarded(dayEarly, reworded) });
    expect((await space.prove(CHECK, ['--due'])).results).toEqual(['caught', 'missed']);
    expect(idsOf(await space.prove(CHECK, ['--due']))).toEqual(['L1 reworded']);
    space.write({ 'lib/cooldown.js': `${COOLDOWN}// edited\n` });
    expect((await space.prove(CHECK, ['--due'])).results).toEqual(['caught', 'missed']);
  });

  test("points Python's editable installs at the copy", async () => {
    const space = shop(
      { L1: guarded(dayEarly) },
      {
        '.gitignore': 'node_modules/\n.venv/\n',
        '.venv/pyvenv.cfg': '',
        'check.js': `const { inCooldown } = await import(process.env.PYTHONPATH + '/cooldown.js');
          process.exitCode = inCooldown(13) ? 0 : 1;`,
      },
    );
    const lines = ['import site', space.path('lib'), `${space.root}-other`];
    space.write({ '.venv/lib/python3.13/site-packages/shop.pth': lines.join('\n') });
    const { results } = await space.prove(CHECK, [], { env: { PYTHONPATH: '' } });
    expect(results).toEqual(['caught']);
  });

  test('plants nothing through a link that leads out of the copy', async () => {
    const outside = workspace({ 'a.js': COOLDOWN });
    const breaks = ['outside.js', 'node_modules/dep/a.js', '../a.js'].map((file) => ({
      ...dayEarly,
      name: file,
      file,
    }));
    const space = shop({ L1: guarded(...breaks) }, { 'node_modules/dep/a.js': COOLDOWN });
    symlinkSync(outside.path('a.js'), space.path('outside.js'));
    expect((await space.prove(CHECK)).results).toEqual(['anchor', 'anchor', 'anchor']);
    expect([outside.read('a.js'), space.read('node_modules/dep/a.js')]).toEqual([
      COOLDOWN,
      COOLDOWN,
    ]);
  });

  test('prints each outcome with its place and remedy, then the counts', async () => {
    const space = shop({ L1: guarded(dayEarly, reworded) });
    const { stdout, stderr } = await space.cli(['prove', 'ledger.md', '--runner', CHECK]);
    expect(stdout).toMatch(/● L1 {2}caught {2}ends a day early\n {2}caught by "check"\n/);
    expect(stdout).toMatch(/○ L1 {2}missed {2}reworded\n {2}ledger.md:\d+: .*\n {2}Remedy: /);
    expect(stdout).toContain('2 breaks: 1 caught, 1 missed, 0 inconclusive.');
    expect(stderr).toBe('');
  });

  test.each([
    [['--runner', 'chek=node check.js'], 'No runner is named "check". Did you mean'],
    [['--runner', `${CHECK} | tee log`], 'uses "|", but no shell runs it'],
    [['--runner', `${CHECK} &&`], 'has a step without a command'],
    [['--runner', `${CHECK} --only={files}`], 'as a word of its own'],
    [['--runner', CHECK, '--loss', 'L9'], '"L9", which no ledger lists'],
    [['--runner', CHECK, '--loss', 'L2'], 'no break to plant'],
    [['--runner', CHECK, '--shard', '3/2'], 'such as 1/4'],
    [['--by-hand', 'cap off', '--outcome', 'caught'], 'one --loss'],
    [['--by-hand', 'x', '--outcome', 'caught', '--loss', 'L1', '--file', 'no.js'], 'no file of'],
  ])('refuses %j', async (flags, message) => {
    const space = shop({ L1: guarded(dayEarly), L2: [lightClaim] });
    const { code, stderr } = await space.cli(['prove', 'ledger.md', ...flags]);
    expect(stderr).toContain(message);
    expect(code).toBe(2);
  });
});
