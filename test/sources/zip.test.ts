import { utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SourceError } from '../../plugin/sources/errors.js';
import { contentsOf, failureOf, openIn, zipOf } from '../support/sources.js';
import { workspace } from '../support/workspace.js';

const CENTRAL_HEADER = Buffer.from('PK\x01\x02');
const HOUR = 3_600_000;
const open = (bytes, name = 'r.zip') => openIn(workspace({ [name]: bytes }), name);

function statingSize(zip, size) {
  zip.writeUInt32LE(size, zip.indexOf(CENTRAL_HEADER) + 24);
  return zip;
}

test('an archive yields its files, discovered, as often as they are read', async () => {
  const files = await open(zipOf({ 'a/': '', 'a/é.xml': 'one', '..\\b.xml': 'two' }));
  const expected = { 'r.zip/a/é.xml': 'one', 'r.zip/../b.xml': 'two' };
  expect(await contentsOf(files)).toEqual(expected);
  expect(await contentsOf(files)).toEqual(expected);
  expect(files.map(({ discovered }) => discovered)).toEqual([true, true]);
});

test('an empty entry and one of several chunks arrive whole', async () => {
  const text = '0123456789'.repeat(300_000);
  const read = await contentsOf(open(zipOf({ empty: '', big: text })));
  expect([read['r.zip/empty'], read['r.zip/big'] === text]).toEqual(['', true]);
});

test('a named archive needs no extension', async () => {
  expect(await contentsOf(open(zipOf({ 'a.xml': '1' }), 'saved'))).toEqual({ 'saved/a.xml': '1' });
});

test('a shard cannot hide in an archive inside a folder or another archive', async () => {
  const space = workspace({ 'r/outer.zip': zipOf({ 'inner.ZIP': zipOf({ 'a.xml': '1' }) }) });
  expect(await contentsOf(openIn(space, 'r'))).toEqual({ 'r/outer.zip/inner.ZIP/a.xml': '1' });
});

test("Playwright's traces and macOS's attribute files are passed over", async () => {
  const trace = zipOf({ '0-trace.trace': '', 'resources/1.json': '' });
  const zip = zipOf({ 'a.xml': '1', '__MACOSX/._a.xml': '\0', 'trace.zip': trace });
  expect(await contentsOf(open(zip))).toEqual({ 'r.zip/a.xml': '1' });
});

test("a time with no zone gets 14 hours, but never passes the archive's own", async () => {
  const space = workspace({ 'r.zip': zipOf({ 'a.xml': '' }, { mtime: '2020-05-01T08:00:00' }) });
  const written = Date.UTC(2020, 4, 1, 8);
  expect(await openIn(space, 'r.zip')).toMatchObject([{ modifiedAt: written + 14 * HOUR }]);
  utimesSync(space.path('r.zip'), new Date(), new Date(written + HOUR));
  expect(await openIn(space, 'r.zip')).toMatchObject([{ modifiedAt: written + HOUR }]);
});

test('a time in UTC is taken as it is', async () => {
  const field = Buffer.from([1, 0, 0, 0, 0]);
  field.writeInt32LE(1_600_000_000, 1);
  const files = await open(zipOf({ 'a.xml': '' }, { extra: { 21589: field } }));
  expect(files).toMatchObject([{ modifiedAt: 1_600_000_000_000 }]);
});

test.each([
  ['empty', zipOf({}), 'the archive r.zip holds no reports'],
  ['cut short', zipOf({ 'a.xml': 'text' }).subarray(0, -5), 'r.zip is damaged or cut short'],
  ['no archive', Buffer.from('<html>'), 'r.zip is damaged or cut short'],
  [
    'larger than it says',
    statingSize(zipOf({ 'a.xml': 'x'.repeat(100_000) }), 10),
    'r.zip/a.xml is damaged or cut short',
  ],
  [
    'much larger than it says',
    statingSize(zipOf({ 'a.xml': 'x'.repeat(3_000_000) }), 2_000_000),
    'r.zip/a.xml is damaged or cut short',
  ],
  [
    'too large unpacked',
    statingSize(zipOf({ 'a.xml': 'text' }), 2 ** 30),
    'r.zip, unpacked, is over the limit of 512 MB',
  ],
])('an archive that is %s is refused', async (_state, bytes, message) => {
  expect((await failureOf(open(bytes))).message).toBe(message);
});

test('inner archives share one size limit', async () => {
  const inner = () => statingSize(zipOf({ 'a.xml': 'text' }), 300 * 2 ** 20);
  await expect(open(zipOf({ '1.zip': inner(), '2.zip': inner() }))).rejects.toThrow('512 MB');
});

test('more than 100,000 entries are refused before they are listed', async () => {
  const entries = Array.from({ length: 40_000 }, (_, index) => [`${index}`, '']);
  const overstated = zipOf({ 'a.xml': '' });
  overstated.writeUInt16LE(65_000, overstated.length - 12);
  const zip = zipOf({ ...Object.fromEntries(entries), 'more.zip': overstated }, { level: 0 });
  await expect(open(zip)).rejects.toThrow('over the limit of 100,000 entries');
});

test('archives nested past the limit are refused', async () => {
  let zip = zipOf({ 'a.xml': '' });
  for (let depth = 0; depth < 200; depth++) zip = zipOf({ 'i.zip': zip }, { level: 0 });
  await expect(open(zip)).rejects.toThrow('over the limit of 200 levels of nesting');
});

test('an encrypted entry says so', async () => {
  const zip = zipOf({ 'a.xml': 'text' });
  zip[zip.indexOf(CENTRAL_HEADER) + 8] |= 1;
  expect((await failureOf(open(zip))).message).toContain('r.zip/a.xml is encrypted');
});

test('a changed byte never drops or changes a report in silence', async () => {
  const space = workspace();
  const zip = zipOf({ 'a.xml': 'passed', 'b.xml': 'failed' }, { level: 0, mtime: '2020-05-01' });
  const outcomeOf = async (at, flip) => {
    space.write({ 'r.zip': zip.map((byte, index) => (index === at ? byte ^ flip : byte)) });
    return contentsOf(openIn(space, 'r.zip')).then(Object.values, (error) => error);
  };
  const entryCount = zip.length - 12;
  await fc.assert(
    fc.asyncProperty(fc.nat(zip.length - 1), fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      const outcome = await outcomeOf(at, flip);
      if (!(outcome instanceof SourceError)) expect(outcome).toEqual(['passed', 'failed']);
    }),
    { seed: 4, numRuns: 80, examples: [[entryCount, 3]] },
  );
});
