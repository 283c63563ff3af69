import Ajv from 'ajv';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { staticFiles } from '../../plugin/publish/files.js';
import { setEnv } from '../support/remote.js';
import { workspace } from '../support/workspace.js';
import {
  accepted,
  dark,
  entryOf,
  fullEntry,
  lit,
  MONDAY,
  published,
  unclaimed,
} from './results.js';

const filesOf = async (...input) => staticFiles(await published(...input));
const shop = (losses) => filesOf([entryOf(workspace(), 'shop', losses)]);
const wordsOn = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

test.each([
  ['lit', lit(), 'lit', '2 of 2 lit'],
  ['dark', dark(), 'dark', '1 of 2 dark'],
  ['dark, accepted', accepted(), 'dark', '1 of 2 not lit, accepted'],
  ['unclaimed', unclaimed(), 'dark', '1 of 2 unclaimed'],
])(
  'a loss that is %s says so on its badge, and decides its sets',
  async (word, L2, light, ofSet) => {
    const files = await shop({ L1: lit(), L2 });

    expect(wordsOn(files.get('shop/L2.svg'))).toEqual(['shop L2', word, '2027-03-01']);
    expect(wordsOn(files.get('index.svg'))[1]).toBe(ofSet);
    for (const path of ['shop/L2', 'shop', 'index']) {
      expect(files.get(`${path}.txt`)).toBe(`${light}\n`);
      expect(JSON.parse(files.get(`${path}.json`))).toMatchObject({
        light,
        bit: light === 'lit' ? 0 : 1,
        reportedAt: MONDAY,
        expiresAt: '2027-03-08T09:30:00.000Z',
      });
    }
  },
);

test('lights are packed in list order, dark as 1, from the top bit, across ledgers', async () => {
  const space = workspace();
  const eight = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`L${n}`, lit()]));
  const files = await filesOf([
    entryOf(space, 'a', { L3: dark(), L1: lit(), L2: accepted() }),
    entryOf(space, 'hidden', { L1: dark() }, { unlisted: true }),
    entryOf(space, 'b', { ...eight, L7: unclaimed() }),
  ]);

  expect(JSON.parse(files.get('a.json'))).toMatchObject({ bytes: [160], count: 3 });
  expect(JSON.parse(files.get('b.json'))).toMatchObject({ bytes: [2], count: 8 });
  expect(JSON.parse(files.get('index.json'))).toMatchObject({ bytes: [160, 64], count: 11 });
  expect(files.get('hidden/L1.txt')).toBe('dark\n');
});

test('a site that publishes no loss is not lit', async () => {
  const files = await filesOf([], { hasPrivateLedgers: true });

  expect(files.get('index.txt')).toBe('dark\n');
  expect(JSON.parse(files.get('index.json'))).toMatchObject({ bit: 1, bytes: [], count: 0 });
  expect(wordsOn(files.get('index.svg'))[1]).toBe('none published');
});

test('a badge has a name for screen readers, in which a title stays text', async () => {
  const title = '</title><script>"a" & \u0000\ud800\uffff';
  const svg = (await shop({ L1: lit({ title }) })).get('shop/L1.svg');

  expect(svg).not.toContain('<script');
  expect(svg).toMatch(/role="img" aria-label="L1 \(&#60;[^"]*: lit, as of 2027-03-01 09:30 UTC"/);
  expect(await sharp(Buffer.from(svg)).metadata()).toMatchObject({ format: 'svg', height: 20 });
});

test('the schema describes every field of every JSON file', async () => {
  setEnv({ GITHUB_SERVER_URL: 'https://github.com', GITHUB_REPOSITORY: 'acme/shop' });
  const space = workspace({ 'lib/a.ts': '' });
  space.commit();
  const { history } = await published([entryOf(space, 'shop', { L1: lit(), L9: lit() })]);
  const options = { history, failureMessages: true, sourceExcerpts: true };
  const files = await filesOf([fullEntry(space)], options);
  const closed = JSON.parse(files.get('index/schema.json'), (_, value) =>
    value?.type === 'object' ? { ...value, additionalProperties: false } : value,
  );
  const ajv = new Ajv({ strict: true }).addSchema(closed, 'files');

  const kinds = { index: 'site', shop: 'ledger', history: 'history' };
  for (const name of ['index', 'shop', 'history', 'shop/L1', 'shop/L2', 'shop/L3', 'shop/L4']) {
    const json = JSON.parse(files.get(`${name}.json`));
    ajv.validate(`files#/definitions/${kinds[name] ?? 'loss'}File`, json);
    expect(ajv.errors, name).toBeNull();
    expect(ajv.validate('files', json)).toBe(true);
  }
  expect(ajv.validate('files', { ...JSON.parse(files.get('shop.json')), bit: 2 })).toBe(false);
});
