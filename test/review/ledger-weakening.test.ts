import { describe, expect, it } from 'vitest';
import { readLedger } from '../../plugin/ledger/read.js';
import { vanishedLedgers } from '../../plugin/review/vanished.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { SHOP_LOSSES } from '../support/shop.js';
import { ALL_LIT, approvedShop, COOLDOWN, LEDGER, RECORDS, weakened } from './reviewed-shop.js';

const [test, symbol] = SHOP_LOSSES.L1.covers;
const defect = { name: 'early', file: symbol.file, replace: '<=', with: '<', expect: 'boundary' };
const accepted = { until: '2999-01-01', reason: 'Being rewritten' };
const withL1 = (terms) => ({ ...SHOP_LOSSES, L1: { ...SHOP_LOSSES.L1, ...terms } });

it.each([
  ['claim-removed', {}, { covers: [symbol] }],
  ['claim-removed', {}, { covers: [test, { ...symbol, symbol: 'days' }] }],
  ['claim-removed', { covers: [test, { light: 'lint', project: 'unit' }] }, { covers: [test] }],
  ['claim-narrowed', {}, { covers: [{ ...test, case: 'on the boundary day' }, symbol] }],
  ['claim-narrowed', {}, { covers: [{ ...test, on: ['chromium'] }, symbol] }],
  ['claim-narrowed', {}, { covers: [{ ...test, project: 'integration' }, symbol] }],
  ['claim-narrowed', {}, { covers: [test, { file: symbol.file }] }],
  ['break-removed', { breaks: [defect] }, {}],
  ['break-changed', { breaks: [defect] }, { breaks: [{ ...defect, expect: undefined }] }],
  ['acceptance-added', {}, { accepted: { ...accepted, verdicts: ['WEAKENED'] } }],
  ['acceptance-extended', { accepted }, { accepted: { ...accepted, until: '2999-01-02' } }],
  ['acceptance-extended', { accepted }, { accepted: { ...accepted, verdicts: ['FAILED'] } }],
])('finds %s from %j to %j', async (rule, before, after) => {
  const shop = await approvedShop(withL1(before));
  shop.rewrite(withL1(after));
  expect((await shop.verify()).result.losses).toMatchObject([
    { cause: 'WEAKENED', passes: false, review: { findings: [{ rule }] } },
    { verdict: 'LIT' },
  ]);
});

it('needs no approval for a ledger that only grows stricter', async () => {
  const covers = [{ ...test, case: 'on the boundary day' }, { file: symbol.file }];
  const shop = await approvedShop(withL1({ covers, accepted }));
  shop.rewrite({
    L9: SHOP_LOSSES.L8,
    ...withL1({ title: 'Reworded.', covers: [symbol, test], breaks: [defect] }),
  });
  expect(await shop.verdicts()).toEqual({ ...ALL_LIT, L9: 'LIT' });
});

it('keeps a removed loss dark until its removal is approved', async () => {
  const shop = await approvedShop();
  shop.rewrite({ L8: SHOP_LOSSES.L8 });
  shop.remove(COOLDOWN);
  expect(await shop.verdicts()).toEqual({ L1: weakened('removed from the ledger'), L8: 'LIT' });
  await shop.approve('--loss=L1');
  expect(await shop.verdicts()).toEqual({ L8: 'LIT' });
});

it('does not let a new id shed the approval', async () => {
  const shop = await approvedShop();
  shop.rewrite({ L8: SHOP_LOSSES.L8 }, { id: 'fresh' });
  expect(await shop.verdicts()).toEqual({ L8: weakened('under another id, "ledger"') });
});

it('follows a ledger that moves, but not a second one with its id', async () => {
  const shop = await approvedShop();
  const copy = 'site/other/ledger.md';
  shop.write({ [copy]: shop.read(LEDGER) });
  expect((await shop.verdicts([], copy)).L1).toEqual(weakened(`are those of ${LEDGER}`));
  expect(await shop.cli(['approve', copy, '--reason=Mine'])).toMatchObject({ code: 2 });

  shop.remove(LEDGER);
  shop.gut(COOLDOWN);
  expect(await shop.verdicts([], copy)).toEqual({ L1: weakened('a matcher'), L8: 'LIT' });
});

describe('an approved ledger that is gone', () => {
  const vanished = (shop, present = []) => vanishedLedgers([shop.root], present, DEFAULT_SETTINGS);

  it('is reported until it is retired', async () => {
    const shop = await approvedShop();
    expect(await vanished(shop, [readLedger(shop.path(LEDGER))])).toEqual([]);
    shop.remove(LEDGER);
    expect(await vanished(shop)).toMatchObject([{ detail: expect.stringContaining(LEDGER) }]);
    await shop.cli(['approve', RECORDS, '--retire', '--reason=The shop has closed']);
    expect(await vanished(shop)).toEqual([]);
  });
});
