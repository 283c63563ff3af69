import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../plugin/check.js';
import { readLedger } from '../../plugin/ledger/read.js';
import { dueTrials } from '../../plugin/replay/prove.js';
import { selectLosses, selectTrials } from '../../plugin/replay/select.js';
import { DEFAULT_SETTINGS } from '../../plugin/settings.js';
import { COOLDOWN, COOLDOWN_TEST, dayEarly, reworded, shop, testClaim } from '../replay/shop.js';
import { ledgerOf } from '../support/ledger.js';
import { vitestReport } from '../support/reports.js';

const report = (status = 'passed') =>
  vitestReport({
    [testClaim.test]: { 'holds on the boundary day': status, 'ends after it': 'passed' },
  });

/** It replays saved reports: the runner is not what these tests are about. */
const RUNNER = `unit=node -p "fs.readFileSync(fs.readFileSync('lib/cooldown.js', 'utf8').includes('- 1') ? 'red.json' : 'unit.json', 'utf8')"`;
const CAUGHT_AT = '2026-03-01T23:30:00.000Z';

function setUp(block = { breaks: [dayEarly] }) {
  const space = shop(
    { L1: { covers: [testClaim], ...block } },
    { 'unit.json': report(), 'red.json': report('failed') },
  );
  const ledgers = () => [readLedger(space.path('ledger.md'))];
  const at = (time) => {
    vi.setSystemTime(new Date(time));
    onTestFinished(() => vi.useRealTimers());
  };
  const judge = async (settings = {}) => {
    const sources = [{ location: 'unit.json', baseDir: space.root }];
    const projects = new Map([['unit', { sources }]]);
    const all = { ...DEFAULT_SETTINGS, projects, freshness: false, ...settings };
    return (await check(ledgers(), all))[0].losses[0];
  };
  const isDue = async () => (await dueTrials(selectTrials(selectLosses(ledgers())))).length > 0;
  const byHand = (name, outcome, ...flags) =>
    space.cli([
      'prove',
      'ledger.md',
      '--loss=L1',
      '--by-hand',
      name,
      '--outcome',
      outcome,
      ...flags,
    ]);
  return { space, at, judge, isDue, byHand };
}

/** With a real record of a catch, moved to a known time; `add` saves variants of it. */
async function proven(block) {
  const context = setUp(block);
  const { space } = context;
  const [{ record: path }] = (await space.prove(RUNNER, ['--shard', '1/9'])).outcomes;
  const record = { ...JSON.parse(space.read(path)), recordedAt: CAUGHT_AT };
  space.write({ [path]: JSON.stringify(record) });
  const add = (name, changes) =>
    space.write({
      [`.ledgerlight/proofs/${name}.json`]: JSON.stringify({ ...record, ...changes }),
    });
  context.at('2026-03-05T00:00:00Z');
  return { ...context, record, add };
}

describe("a break's status", () => {
  test('is UNPROVEN without a record, which darkens the loss only when proof is required', async () => {
    const { judge } = setUp();
    expect(await judge()).toMatchObject({ verdict: 'LIT', proof: { status: 'UNPROVEN' } });
    expect(await judge({ requireProof: true })).toMatchObject({ cause: 'UNPROVEN', passes: false });
  });

  test('is PROVEN through the 30th UTC day, and due after the 14th', async () => {
    const { at, judge, isDue } = await proven();
    for (const [time, status, due, verdict] of [
      ['2026-03-15T23:59:59Z', 'PROVEN', false, 'LIT'],
      ['2026-03-16T00:00:00Z', 'PROVEN', true, 'LIT'],
      ['2026-03-31T23:59:59Z', 'PROVEN', true, 'LIT'],
      ['2026-04-01T00:00:00Z', 'STALE', true, 'DARK-IN-PRACTICE'],
      ['2026-02-27T00:00:00Z', 'STALE', true, 'DARK-IN-PRACTICE'],
    ]) {
      at(time);
      const loss = await judge({ requireProof: true });
      expect([time, loss.proof.status, await isDue(), loss.verdict]).toEqual([
        time,
        status,
        due,
        verdict,
      ]);
    }
  });

  const ledger = (claim, defect) => ({
    'ledger.md': ledgerOf({ L1: { covers: [claim], breaks: [defect] } }),
  });
  test.each([
    ['STALE', 'lib/cooldown.js has changed', { 'lib/cooldown.js': `${COOLDOWN};` }],
    ['STALE', 'cooldown.test.js has changed', { [testClaim.test]: `${COOLDOWN_TEST};` }],
    ['STALE', 'the break has changed', ledger(testClaim, { ...dayEarly, with: 'false' })],
    ['STALE', 'the claims have changed', ledger({ ...testClaim, case: 'ends after it' }, dayEarly)],
    ['PROVEN', 'caught on 2026-03-01', ledger(testClaim, { ...dayEarly, name: 'renamed' })],
    ['UNARMED', 'is SKIPPED', { 'unit.json': report('skipped') }],
    ['UNARMED', 'is NOT-RUN', { 'unit.json': vitestReport({ 'check.js': { a: 'passed' } }) }],
    ['UNARMED', 'is NO-REPORT', { 'unit.json': '' }],
  ])('is %s when it says "%s"', async (status, detail, edits) => {
    const { space, judge } = await proven();
    space.write(edits);
    expect((await judge()).proof).toMatchObject({
      status,
      defects: [{ status, detail: expect.stringContaining(detail) }],
    });
  });

  test('follows the newest settled record, where a miss wins a tie', async () => {
    const { add, judge } = await proven();
    const statusAfter = async (outcome, recordedAt) => {
      add(`${outcome}-${Date.parse(recordedAt)}`, { outcome, recordedAt });
      return (await judge()).proof.status;
    };
    expect(await statusAfter('missed', '2026-02-01T00:00:00Z')).toBe('PROVEN');
    expect(await statusAfter('inconclusive', '2026-03-02T00:00:00Z')).toBe('PROVEN');
    expect(await statusAfter('missed', CAUGHT_AT)).toBe('BROKEN');
    expect(await statusAfter('caught', '2031-01-01T00:00:00Z')).toBe('BROKEN');
    expect((await judge()).headline).toMatch(/^BROKEN: "ends a day early" was planted/);
    expect(await statusAfter('caught', '2026-03-03T00:00:00Z')).toBe('PROVEN');
  });

  test("is not set by another loss's or ledger's record, and the worst is the loss's", async () => {
    const { add, judge } = await proven({ breaks: [dayEarly, reworded] });
    add('a', { outcome: 'missed', loss: 'L2' });
    add('b', { outcome: 'missed', ledger: 'other' });
    expect((await judge()).proof).toMatchObject({
      status: 'UNPROVEN',
      defects: [
        { status: 'PROVEN', caughtBy: 'holds on the boundary day' },
        { status: 'UNPROVEN' },
      ],
    });
  });
});

describe('a defect planted by hand', () => {
  test('is shown as such, goes stale with its file, and does not satisfy requireProof', async () => {
    const { space, judge, byHand } = setUp({});
    expect((await judge()).proof).toBeUndefined();
    await byHand(
      'cap off',
      'caught',
      '--file',
      '.\\lib\\cooldown.js',
      '--caught-by',
      'ends after it',
    );
    expect((await judge()).proof).toMatchObject({
      status: 'PROVEN',
      defects: [
        { name: 'cap off', source: 'hand', file: 'lib/cooldown.js', caughtBy: 'ends after it' },
      ],
    });
    expect((await judge({ requireProof: true })).cause).toBe('UNPROVEN');
    space.write({ 'lib/cooldown.js': `${COOLDOWN};` });
    expect((await judge()).proof.status).toBe('STALE');
  });

  test('cannot stand in for a break, and its miss lasts until that break is replayed', async () => {
    const { space, judge, byHand } = setUp();
    await byHand(dayEarly.name, 'caught');
    expect((await judge({ requireProof: true })).cause).toBe('UNPROVEN');
    await byHand(dayEarly.name, 'missed');
    expect((await judge()).cause).toBe('BROKEN');
    await space.prove(RUNNER);
    expect((await judge({ requireProof: true })).verdict).toBe('LIT');
  });
});

describe('a record', () => {
  test('that is damaged, or from a later release, is an error naming its file', async () => {
    const { space, record, judge } = await proven();
    const changed = (changes) => JSON.stringify({ ...record, ...changes });
    for (const [text, message] of [
      ['', 'not valid JSON'],
      [changed({}).slice(0, 80), 'not valid JSON'],
      ['null', 'not an object'],
      [changed({ outcome: 'fine' }), '"outcome" is missing or wrong'],
      [changed({ recordedAt: 'today' }), '"recordedAt" is missing or wrong'],
      [changed({ digests: {} }), '"digests.claims" is missing or wrong'],
      [changed({ version: 2 }), 'a later release'],
    ]) {
      space.write({ '.ledgerlight/proofs/bad.json': text });
      await expect(judge()).rejects.toThrow(new RegExp(`proofs/bad\\.json: .*${message}`));
    }
  });

  test('is read as Windows saves it, among files that are no records', async () => {
    const { space, record, judge } = await proven();
    const text = JSON.stringify({ ...record, outcome: 'missed', addedLater: 1 }, undefined, 2);
    space.write({
      '.ledgerlight/proofs/old/a.json': Buffer.from(
        `\ufeff${text.replaceAll('\n', '\r\n')}`,
        'utf16le',
      ),
      '.ledgerlight/proofs/._a.json': '\0',
      '.ledgerlight/proofs/README.md': '# Proofs',
    });
    expect((await judge()).cause).toBe('BROKEN');
  });
});
