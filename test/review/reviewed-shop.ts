import { expect } from 'vitest';
import { ledgerOf } from '../support/ledger.js';
import { SHOP_LOSSES, shopFiles } from '../support/shop.js';
import { workspace } from '../support/workspace.js';

export const LEDGER = 'site/docs/ledger.md';
export const RECORDS = '.ledgerlight/reviews/ledger';
export const COOLDOWN = 'test/cooldown.test.ts';
export const ERASURE = 'test/erasure.test.ts';
export const ALL_LIT = { L1: 'LIT', L8: 'LIT' };

export const weakened = (cause) => expect.stringMatching(new RegExp(`^WEAKENED: .*${cause}`));

/** The shop in a repository of its own, with what a reviewer and a careless author do to it. */
export function shopRepo(losses = SHOP_LOSSES) {
  const space = workspace(shopFiles(losses));
  space.commit();
  const reports = ['unit', 'integration'].map(
    (name) => `--report=${name}=${space.path(`reports/${name}.json`)}`,
  );
  const verify = (flags = [], ledger = LEDGER) =>
    space.verify([ledger, ...reports, '--no-freshness', ...flags]);
  const edit = (file, from, to) => space.write({ [file]: space.read(file).replace(from, to) });
  const decide = (command, ...flags) => space.cli([command, LEDGER, '--reason=Agreed', ...flags]);

  return {
    ...space,
    verify,
    edit,
    decide,
    gut: (file) => edit(file, 'toBe(true)', 'toBeDefined()'),
    rewrite: (next, config = {}) =>
      space.write({ [LEDGER]: ledgerOf(next, { repo: '../..', ...config }) }),

    /** Each loss's headline, or `LIT`. */
    async verdicts(...args) {
      const { result } = await verify(...args);
      return Object.fromEntries(result.losses.map((it) => [it.loss, it.headline || it.verdict]));
    },

    /** Returns the new record's path. */
    async approve(...flags) {
      const run = await decide('approve', ...flags);
      expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('Wrote') });
      return /^Wrote (.*)\. Commit it\.$/m.exec(run.stdout)[1];
    },

    async review(...flags) {
      const { code, stdout } = await space.cli(['review', LEDGER, '--json', ...flags]);
      return { code, ...JSON.parse(stdout) };
    },
  };
}

export async function approvedShop(losses) {
  const shop = shopRepo(losses);
  const record = await shop.approve();
  shop.commit();
  return { ...shop, record };
}
