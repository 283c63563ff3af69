import { expect, test } from 'vitest';
import { InputError } from '../../plugin/errors.js';
import { staticFiles } from '../../plugin/publish/files.js';
import { readHistory } from '../../plugin/publish/history.js';
import { openRepo } from '../../plugin/repo/repo.js';
import { answer } from '../support/loopback.js';
import { hurry, serveForTest } from '../support/remote.js';
import { zipOf } from '../support/sources.js';
import { workspace } from '../support/workspace.js';
import { COMMIT, dark, entryOf, lit, published } from './results.js';

const day = (number) => `2027-03-0${number}T00:00:00.000Z`;

const read = async (space, location = 'history.json') =>
  readHistory({ location, baseDir: space.root }, await openRepo(space.root));

/** Publishes as a build does: after reading the file that the last one wrote. */
async function deploy(space, number, losses, { unlisted, id = 'shop', ...options } = {}) {
  const entry = entryOf(space, id, losses, { judgedAt: day(number), unlisted });
  const publication = await published([entry], { history: await read(space), ...options });
  space.write({ 'history.json': staticFiles(publication).get('history.json') });
  return publication;
}

test('history holds the first verdict and each change, and nothing for a quiet deploy', async () => {
  const space = workspace();
  const first = await deploy(space, 1, { L1: lit() });
  await deploy(space, 2, { L1: lit() });
  await deploy(space, 3, { L1: dark('FAILED') });
  await deploy(space, 4, { L1: dark('STALE') });
  const { details, site } = await deploy(space, 5, { L1: dark('STALE') });

  expect(first.details[0].since).toBeUndefined();
  expect(details[0].history).toEqual([
    { at: day(1), verdict: 'LIT', commit: COMMIT },
    { at: day(3), verdict: 'DARK-IN-PRACTICE', cause: 'FAILED', commit: COMMIT },
    { at: day(4), verdict: 'DARK-IN-PRACTICE', cause: 'STALE', commit: COMMIT },
  ]);
  expect(site.ledgers[0].losses[0].since).toBe(day(3));
  expect(site.trend).toEqual([
    { at: day(1), total: 1, lit: 1, dark: 0, unclaimed: 0 },
    { at: day(3), total: 1, lit: 0, dark: 1, unclaimed: 0 },
  ]);
});

test('a removed loss leaves the trend, keeps its past, and is not lit for the time away', async () => {
  const space = workspace();
  await deploy(space, 1, { L1: lit(), L2: lit() });
  await deploy(space, 2, { L1: lit() });
  await deploy(space, 3, { L1: lit() });
  const { site, details } = await deploy(space, 4, { L1: lit(), L2: lit() });

  expect(site.trend.map(({ at, total }) => [at, total])).toEqual([
    [day(1), 2],
    [day(2), 1],
    [day(4), 2],
  ]);
  expect(details[1].history.map(({ at }) => at)).toEqual([day(1), day(4)]);
  expect(details[1].since).toBe(day(4));
});

test.each([
  ['private', { id: 'other', withheldIds: ['shop'] }],
  ['unlisted', { unlisted: true }],
])('a ledger that becomes %s is erased from the history', async (_, options) => {
  const space = workspace();
  await deploy(space, 1, { L1: dark() });
  const { site } = await deploy(space, 2, { L1: lit() }, options);

  expect(space.read('history.json')).not.toContain('shop');
  expect(site.trend.filter(({ at }) => at === day(1))).toEqual([]);
});

test('a builder whose clock is behind still ends the trend with its own counts', async () => {
  const space = workspace();
  await deploy(space, 5, { L1: lit() });
  const { site } = await deploy(space, 4, { L1: dark(), L2: dark() });
  expect(site.trend.at(-1)).toMatchObject(site.summary);
});

const VERSION_1 = `{"version":1,"losses":[{"ledger":"shop","loss":"L1","changes":[
  {"at":"2027-03-01T00:00:00.000Z","verdict":"DARK-IN-PRACTICE","cause":"STALE","commit":"7c3a"},
  {"at":"2027-03-02T00:00:00.000Z","verdict":"REMOVED"}]}]}`;

test('version 1 opens from a file, as Windows saves it, from an archive and from the web', async () => {
  const space = workspace({
    'history.json': VERSION_1,
    'wide.json': Buffer.from(`\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'site.zip': zipOf({ 'losses/history.json': VERSION_1, 'losses/old-history.json': '{}' }),
  });
  const { url } = await serveForTest(answer(200, VERSION_1));
  for (const location of ['history.json', 'wide.json', 'site.zip', `${url}/history.json`]) {
    expect(await read(space, location)).toEqual(JSON.parse(VERSION_1));
  }
});

test('a 404 is a first deploy, and any other refusal is an error', async () => {
  hurry();
  const readAnswer = async (...reply) =>
    read(workspace(), `${(await serveForTest(answer(...reply))).url}/history.json`);

  expect(await readAnswer(404)).toBeUndefined();
  await expect(readAnswer(403)).rejects.toThrow(/history cannot be read.*403/);
  await expect(readAnswer(503)).rejects.toThrow(/history cannot be read.*503/);
  await expect(readAnswer(200, '<!doctype html>')).rejects.toThrow(/web page/);
});

test.each([
  ['an empty file', '', /is not JSON/],
  ['half a file', VERSION_1.slice(0, 80), /is not JSON/],
  ['another file', '{"light":"lit"}', /is no history file/],
  ['an unknown verdict', VERSION_1.replace('REMOVED', 'GONE'), /losses\.0\.changes\.1\.verdict/],
  ['a time that is none', VERSION_1.replace('03-01', '13-01'), /changes\.0\.at/],
  ['a newer format', '{"version":2}', /format version 2.*Upgrade/],
])('%s is refused with its cause', async (_, text, cause) => {
  const error = await read(workspace({ 'history.json': text })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
});
