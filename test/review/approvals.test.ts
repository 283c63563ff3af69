import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { SHOP_LOSSES } from '../support/shop.js';
import { workspace } from '../support/workspace.js';
import {
  ALL_LIT,
  approvedShop,
  COOLDOWN,
  ERASURE,
  LEDGER,
  RECORDS,
  shopRepo,
  weakened,
} from './reviewed-shop.js';

const GUTTED = weakened('accepts almost anything');

describe('approve', () => {
  it('darkens a gutted test until its change is approved', async () => {
    const shop = await approvedShop();
    shop.gut(COOLDOWN);
    expect(await shop.verdicts()).toEqual({ L1: GUTTED, L8: 'LIT' });
    expect(await shop.review()).toMatchObject({
      code: 1,
      findings: [
        {
          rule: 'matcher-gutted',
          severity: 'CRITICAL',
          file: COOLDOWN,
          line: 4,
          losses: ['L1'],
          excerpt: {
            before: 'expect(guard()).toBe(true);',
            after: 'expect(guard()).toBeDefined();',
          },
        },
      ],
    });

    await shop.approve();
    expect(await shop.verdicts()).toEqual(ALL_LIT);
    expect(await shop.review()).toMatchObject({ code: 0, findings: [] });
  });

  it('compares nothing in a ledger that was never approved, and says so', async () => {
    const shop = shopRepo();
    shop.gut(COOLDOWN);
    expect(await shop.verdicts()).toEqual(ALL_LIT);
    expect(await shop.cli(['review', LEDGER])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('never been approved'),
    });
  });

  it('only ever adds records, and none when nothing changed', async () => {
    const shop = await approvedShop();
    expect((await shop.decide('approve')).stdout).toContain('already approved');
    shop.gut(COOLDOWN);
    const second = await shop.approve();
    expect(shop.git(['status', '--porcelain', RECORDS])).toBe(`?? ${second}`);
    expect(JSON.parse(shop.read(second))).toMatchObject({
      version: 1,
      by: 'Test',
      reason: 'Agreed',
      losses: [],
      tests: [{ file: COOLDOWN, text: shop.read(COOLDOWN) }],
    });
  });

  it('is unmoved by Windows line endings and a byte order mark', async () => {
    const shop = await approvedShop();
    for (const file of [LEDGER, COOLDOWN, shop.record]) {
      shop.write({ [file]: `\uFEFF${shop.read(file).replaceAll('\n', '\r\n')}` });
    }
    expect(await shop.verdicts()).toEqual(ALL_LIT);
  });

  it.each(['--loss=l-1', `--file=./${COOLDOWN}`])('approves only what %s names', async (flag) => {
    const shop = await approvedShop();
    shop.gut(COOLDOWN);
    shop.gut(ERASURE);
    await shop.approve(flag);
    expect(await shop.verdicts()).toEqual({ L1: 'LIT', L8: GUTTED });
  });

  it('holds each loss that shares a file to its own approval', async () => {
    const shop = await approvedShop({ ...SHOP_LOSSES, L9: SHOP_LOSSES.L8 });
    shop.gut(ERASURE);
    await shop.approve('--loss=L8');
    expect(await shop.verdicts()).toEqual({ ...ALL_LIT, L9: GUTTED });
  });

  it('weakens a claim on one case only by a change to that case', async () => {
    const citing = (title) => [{ test: ERASURE, project: 'integration', case: title }];
    const shop = await approvedShop({ L1: citing('leaves no rows'), L8: citing('keeps others') });
    shop.gut(ERASURE);
    expect(await shop.verdicts()).toEqual({ L1: GUTTED, L8: 'LIT' });
  });

  it('follows a snapshot file', async () => {
    const shop = shopRepo();
    const snapshot = 'test/__snapshots__/cooldown.test.ts.snap';
    shop.write({ [snapshot]: 'exports[`on the boundary day 1`] = `14`;\n' });
    await shop.approve();
    shop.edit(snapshot, '14', '13');
    expect(await shop.verdicts()).toEqual({ L1: weakened('snapshot .* changed'), L8: 'LIT' });
  });

  it.each([
    [['--loss=L2'], 'no loss "L2"'],
    [['--file=test/cooldown.test.js'], COOLDOWN],
    [['--loss=L1', `--file=${ERASURE}`], 'None of those losses'],
    [['--reason= '], 'Say why'],
    [['--by=ada@example.org'], 'cannot be an e-mail address'],
  ])('refuses %j', async (flags, message) => {
    const shop = shopRepo();
    expect(await shop.decide('approve', ...flags)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(shop.git(['status', '--porcelain'])).toBe('');
  });

  it.each([
    ['Ada', 'Ada'],
    ['ada@example.org', 'ada'],
    ['Ada L <ada@example.org>', 'Ada L'],
  ])('stores and shows the git name "%s" without an address', async (name, by) => {
    const shop = shopRepo();
    shop.git(['config', 'user.name', name]);
    const record = await shop.approve();
    const { result, stdout } = await shop.verify();
    expect(result.losses[0].claims[0].review.approved).toMatchObject({ by, reason: 'Agreed' });
    expect(shop.read(record) + stdout).not.toContain('@example');
  });
});

describe('reject', () => {
  it('keeps a finding dark with the reason, until it is undone or overruled', async () => {
    const shop = await approvedShop();
    shop.gut(COOLDOWN);
    shop.gut(ERASURE);
    const { id } = (await shop.review()).findings.find(({ file }) => file === COOLDOWN);
    await shop.decide('reject', `--finding=${id}`, '--by=Ada', '--reason=It checks nothing');
    shop.edit(COOLDOWN, /^/, '// A comment moves the finding down.\n');
    expect(await shop.verdicts()).toEqual({
      L1: weakened('Ada rejected this: "It checks nothing"'),
      L8: expect.not.stringMatching(/rejected|^LIT/),
    });
    expect(await shop.decide('approve')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--overrule'),
    });

    shop.git(['stash']);
    expect(await shop.verdicts()).toEqual(ALL_LIT);
    shop.git(['stash', 'pop']);
    await shop.approve('--overrule');
    expect(await shop.verdicts()).toEqual(ALL_LIT);
  });

  it('refuses when there is no such finding', async () => {
    const shop = await approvedShop();
    expect((await shop.decide('reject')).stderr).toContain('none to reject');
    expect((await shop.decide('reject', '--finding=abc')).stderr).toContain('No finding "abc"');
    expect(readdirSync(shop.path(RECORDS))).toHaveLength(1);
  });
});

describe('in git', () => {
  async function approveOnBranch(shop, branch, change) {
    shop.git(['switch', '--create', branch, 'main']);
    change();
    await shop.approve();
    shop.commit();
    shop.git(['switch', 'main']);
  }

  it('survives a squash merge and a depth-1 clone', async () => {
    const shop = await approvedShop();
    await approveOnBranch(shop, 'looser', () => shop.gut(COOLDOWN));
    shop.git(['merge', '--squash', 'looser']);
    shop.commit();
    shop.git(['branch', '-D', 'looser']);

    const clone = workspace();
    clone.git(['clone', '--depth=1', pathToFileURL(shop.root).href, '.']);
    expect(clone.git(['rev-list', '--count', 'HEAD'])).toBe('1');
    expect(await shop.verdicts([], clone.path(LEDGER))).toEqual(ALL_LIT);
    clone.write({ [ERASURE]: clone.read(ERASURE).replace('toBe(true)', 'toBeDefined()') });
    expect(await shop.verdicts([], clone.path(LEDGER))).toEqual({ L1: 'LIT', L8: GUTTED });
  });

  it('merges two branches that approve different files', async () => {
    const shop = await approvedShop();
    await approveOnBranch(shop, 'one', () => shop.gut(COOLDOWN));
    await approveOnBranch(shop, 'two', () => shop.gut(ERASURE));
    shop.git(['merge', '--no-edit', 'one']);
    shop.git(['merge', '--no-edit', 'two']);
    expect(await shop.verdicts()).toEqual(ALL_LIT);
  });

  it('asks again when two branches approve different changes to one file', async () => {
    const shop = await approvedShop();
    await approveOnBranch(shop, 'one', () => shop.gut(ERASURE));
    await approveOnBranch(shop, 'two', () => shop.edit(ERASURE, /true(?=\);\n}\);\n$)/, 'false'));
    shop.git(['merge', '--no-edit', 'one']);
    shop.git(['merge', '--no-edit', 'two']);
    expect(await shop.verdicts()).toEqual({ L1: 'LIT', L8: GUTTED });
    await shop.approve();
    expect(await shop.verdicts()).toEqual(ALL_LIT);
  });
});
