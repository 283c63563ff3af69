import { cpSync, existsSync, renameSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../support/workspace.js';
import {
  ALL_LIT,
  COOLDOWN,
  ERASURE,
  LEDGER,
  RECORDS,
  shopRepo,
  weakened,
} from './reviewed-shop.js';

async function newReviewer() {
  const home = workspace();
  await home.cli(['keygen', 'my.key']);
  return {
    home,
    signs: `--key=${home.path('my.key')}`,
    listed: `--reviewer=${home.path('my.pub')}`,
  };
}

async function signedShop() {
  const shop = shopRepo();
  const reviewer = await newReviewer();
  return { ...shop, ...reviewer, record: await shop.approve(reviewer.signs) };
}

const allWeakened = (cause) => ({ L1: weakened(cause), L8: weakened(cause) });

describe('with reviewers', () => {
  it('lights what a listed reviewer signed', async () => {
    const shop = await signedShop();
    const { code, result } = await shop.verify([shop.listed]);
    expect(code).toBe(0);
    expect(result.losses[0].review.approved).toMatchObject({ by: 'Test', signed: true });
  });

  it.each([
    [
      'an edited record',
      'has been edited',
      (shop) => {
        shop.gut(shop.record);
        shop.gut(COOLDOWN);
      },
    ],
    [
      'a record moved to another test file',
      'has been edited',
      (shop) => shop.edit(shop.record, `"file": "${COOLDOWN}"`, `"file": "${ERASURE}"`),
    ],
    [
      'a record under another name',
      'or renamed',
      (shop) => renameSync(shop.path(shop.record), shop.path(`${RECORDS}/other.json`)),
    ],
    [
      'an altered signature',
      'signature that does not match',
      (shop) => shop.edit(shop.record, '"signature": "', '$&A'),
    ],
    ['a record cut short', 'cannot be read as JSON', (shop) => shop.edit(shop.record, /}\s*$/, '')],
    [
      'a record from a later release',
      'a later release',
      (shop) => shop.edit(shop.record, '"version": 1', '"version": 2'),
    ],
    ['a deleted review folder', 'holds no approval', (shop) => shop.remove('.ledgerlight')],
  ])('darkens every loss for %s, until it is signed again', async (_, cause, damage) => {
    const shop = await signedShop();
    damage(shop);
    expect(await shop.verdicts([shop.listed])).toEqual(allWeakened(cause));
    expect(await shop.review(shop.listed)).toMatchObject({
      code: 1,
      problems: [{ detail: expect.stringContaining(cause) }],
    });
    await shop.approve(shop.signs, shop.listed);
    expect(await shop.verdicts([shop.listed])).toEqual(ALL_LIT);
  });

  it('darkens a ledger that is given the records of another', async () => {
    const shop = await signedShop();
    shop.write({ 'site/docs/copy.md': shop.read(LEDGER) });
    cpSync(shop.path(RECORDS), shop.path('.ledgerlight/reviews/copy'), { recursive: true });
    expect(await shop.verdicts([shop.listed], 'site/docs/copy.md')).toEqual(
      allWeakened('made for another ledger, "ledger"'),
    );
  });

  it('notices that an earlier record is missing', async () => {
    const shop = await signedShop();
    shop.gut(COOLDOWN);
    await shop.approve(shop.signs);
    shop.remove(shop.record);
    expect(await shop.verdicts([shop.listed])).toEqual(allWeakened('is missing'));
  });

  it('does not count an unknown signer, until a reviewer signs after them', async () => {
    const shop = await signedShop();
    const successor = await newReviewer();
    expect(await shop.verdicts([successor.listed])).toEqual(allWeakened('unknown key'));
    await shop.approve(successor.signs, successor.listed);
    expect(await shop.verdicts([successor.listed])).toEqual(ALL_LIT);
  });

  it('does not let an unsigned approval cover a change', async () => {
    const shop = await signedShop();
    shop.gut(COOLDOWN);
    await shop.approve();
    expect(await shop.verdicts([shop.listed])).toEqual({ L1: weakened('not signed'), L8: 'LIT' });
    expect((await shop.review(shop.listed)).findings).toMatchObject([{ rule: 'matcher-gutted' }]);
  });

  it('does not let an unsigned approval set damage aside', async () => {
    const shop = await signedShop();
    shop.gut(shop.record);
    await shop.approve();
    expect(await shop.verdicts([shop.listed])).toEqual(allWeakened('has been edited'));
  });

  it('leaves dark what a first, partial approval left out', async () => {
    const shop = shopRepo();
    const { signs, listed } = await newReviewer();
    await shop.approve(signs, '--loss=L1');
    expect(await shop.verdicts([listed])).toEqual({ L1: 'LIT', L8: weakened('no reviewer has') });
  });

  it('refuses a missing, unlisted or misplaced key', async () => {
    const shop = await signedShop();
    const stranger = await newReviewer();
    shop.write({ 'my.key': shop.home.read('my.key') });
    const refusals = {
      'Give --key': [shop.listed],
      'not the key of a listed reviewer': [shop.listed, stranger.signs],
      'must not be inside a repo': ['--key=my.key'],
      'not an Ed25519 private key': [`--key=${shop.home.path('my.pub')}`],
      "List the reviewer's .pub file": ['--reviewer=my.key'],
      'no such key file': ['--reviewer=absent.pub'],
    };
    for (const [message, flags] of Object.entries(refusals)) {
      expect(await shop.decide('approve', ...flags)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(message),
      });
    }
  });
});

describe('keygen', () => {
  it('writes a pair that only its owner can sign with, and never overwrites it', async () => {
    const home = workspace();
    const keygen = () => home.cli(['keygen'], { env: { HOME: home.root, USERPROFILE: home.root } });
    expect((await keygen()).code).toBe(0);
    const key = home.read('.ledgerlight/reviewer.key');
    expect(home.read('.ledgerlight/reviewer.pub')).toContain('BEGIN PUBLIC KEY');
    expect(statSync(home.path('.ledgerlight/reviewer.key')).mode & 0o777).toBe(0o600);
    expect(await keygen()).toMatchObject({ code: 2, stderr: expect.stringContaining('exists') });
    expect(home.read('.ledgerlight/reviewer.key')).toBe(key);
  });

  it('refuses to write into a repo', async () => {
    const shop = shopRepo();
    expect((await shop.cli(['keygen', 'keys/my.key'])).stderr).toContain('inside a repo');
    expect(existsSync(shop.path('keys'))).toBe(false);
  });
});
