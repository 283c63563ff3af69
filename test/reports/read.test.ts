import { describe, expect, test } from 'vitest';
import { momentOf } from '../../plugin/reports/moment.js';
import { fixture, junit, read } from '../support/evidence.js';
import { vitestReport } from '../support/reports.js';

const json = vitestReport({ 'a.test.ts': { a: 'passed' } });
const xml = junit(['name="café" file="a.test.ts"']);
const casesOf = (report) => report.groups.flatMap(({ cases }) => cases);

describe('input that is refused, with its cause', () => {
  test.each([
    ['', 'is empty'],
    ['\0\0\0\0', 'is empty'],
    [json.slice(0, -1), 'is cut short'],
    [xml.slice(0, -1), 'is cut short'],
    ['<?xml version="1.0"?>\n<testsu', 'is cut short'],
    [fixture('go/all-pass.jsonl').replace(/.*\n$/, ''), 'is cut short'],
    [fixture('go/all-pass.jsonl').replace('"run"', 'run'), 'is damaged at line 2'],
    [`${json}\n${json}`, 'more than one JSON document'],
    [`${json}\n> test\n${json.slice(0, 30)}`, 'more than one JSON document'],
    ['{\n"testResults": [],\n}', 'is not valid JSON at line 3'],
    ['{"testResults": [{"name": 7}]}', '"testResults.0.name" is missing or of the wrong type'],
    ['<testsuites>\n<testsuite>\n</testsuites>', 'not well-formed XML at line 3'],
    ['<testsuite><testcase name=a /></testsuite>', 'not well-formed XML at line 1'],
    [`<!DOCTYPE a [<!ENTITY b "c">]>${xml}`, 'declares XML entities'],
    [junit([['name="a"', '\0'.repeat(512)]]), 'part of it is blank'],
    ['<testsuite>'.repeat(201), 'limit of 200 levels'],
    [`{"a":${'['.repeat(200)}`, 'limit of 200 levels'],
    [`{"Action":"start","a":${'['.repeat(200)}${']'.repeat(200)}}`, 'limit of 200 levels'],
    ['{"method":"onBlobReportMetadata","params":{}}\n', 'Playwright blob report'],
    ['{"name":"a","light":"lit","version":2}', 'a later release'],
    ['{"name":"package"}', 'is not a report'],
    ['<coverage></coverage>', 'is not a report'],
  ])('input %#', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  test('the remedy for a blob report names merge-reports', async () => {
    const blob = read('{"method":"onBlobReportMetadata"}', {
      name: 'report.jsonl',
      discovered: true,
    });
    await expect(blob).rejects.toMatchObject({ remedy: expect.stringContaining('merge-reports') });
  });
});

describe('in a folder or archive', () => {
  test.each([
    ['coverage.xml', '<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "c.dtd"><coverage/>'],
    ['.last-run.json', '{"status":"passed","failedTests":[]}'],
    ['index.html', '<!doctype html><br>'],
    ['notes.md', `Like this:\n${xml}`],
    ['trace.log', '{ half'],
    ['empty.txt', ''],
    ['shot.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0])],
  ])('%s is passed over', async (name, content) => {
    expect(await read(content, { name, discovered: true })).toBeUndefined();
  });

  test.each([
    ['a.json', ''],
    ['a.xml', ''],
    ['a.JSON', json.slice(0, 9)],
    ['a.xml', '<?xml vers'],
    ['a.txt', xml.slice(0, 40)],
  ])('a damaged %s is not', async (name, content) => {
    await expect(read(content, { name, discovered: true })).rejects.toThrow(/empty|cut short/);
  });
});

describe('a report as people save it', () => {
  test.each([
    ['with a BOM', `\ufeff${xml}`],
    ['as UTF-16 big-endian', Buffer.from(`\ufeff${xml}`, 'utf16le').swap16()],
    [
      'as declared Latin-1',
      Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xml}`, 'latin1'),
    ],
    [
      'between a banner and a sign-off',
      `\n> app@1 test\n> node --test <x>\n\n${xml}\nDone in 1s.\n`,
    ],
    ['below a licence comment', `<!-- a > b\n-->\n${xml}`],
    [
      'as JSON below logs',
      `{"level":30}\n[dotenv] ok\n${json.replace('"title":"a"', '"title":"café"')}\nDone.`,
    ],
    [
      'as JSON below much output',
      `${'log\n'.repeat(50_000)}${json.replace('"title":"a"', '"title":"café"')}`,
    ],
  ])('%s', async (_, content) => {
    expect(casesOf(await read(content, { chunk: 7 }))).toMatchObject([
      { title: 'café', status: 'passed' },
    ]);
  });
});

describe('JUnit XML', () => {
  test('character references past U+FFFF are decoded whole, and only once', async () => {
    const report = await read(junit(['name="&#x1F980;&#129408; &amp;lt; &#x110000;"']));
    expect(casesOf(report)[0].title).toBe('🦀🦀 &lt; &#x110000;');
  });

  test.each([
    ['text', 'a &lt; b\n'.repeat(500_000)],
    ['CDATA', `<![CDATA[${'<testcase name="x"/> ]] >\n'.repeat(200_000)}]]>`],
  ])('megabytes of captured %s hide nothing and are not kept', async (_, output) => {
    const children = `<system-out>${output}</system-out><failure>${output}</failure>`;
    const report = await read(junit([['name="a"', children], 'name="b"']));
    expect(casesOf(report).map(({ status }) => status)).toEqual(['failed', 'passed']);
    expect(JSON.stringify(report).length).toBeLessThan(10_000);
  });

  test('a ">" in an attribute survives any chunk boundary', async () => {
    const report = await read(junit(Array(3000).fill(`name="${'a>'.repeat(500)}"`)), {
      chunk: 9973,
    });
    expect(casesOf(report).filter(({ title }) => title.length === 1000)).toHaveLength(3000);
  });

  test.each([
    ['name="a" status="notrun"', '', 'skipped'],
    ['name="a" status="run" result="skipped"', '', 'skipped'],
    ['name="a" status="blocked"', '', 'unknown'],
    ['name="a"', '<surprise/>', 'unknown'],
    ['name="a"', '<skipped/><error/>', 'failed'],
    ['name="a"', '<flakyError/>', 'flaky'],
  ])('<testcase %s>%s is %s', async (attributes, children, status) => {
    expect(casesOf(await read(junit([[attributes, children]])))[0].status).toBe(status);
  });

  test('a stated failure that no case shows fails the suite, or the run', async () => {
    const clean = ['name="a" file="a.test.ts"'];
    expect((await read(junit(clean, 'errors="1"'))).groups[0].failure).toBeDefined();
    expect((await read(junit(clean, '', 'failures="1"'))).failure).toBeDefined();
  });
});

test("node:test's totals reveal a test that failed after its subtests passed", async () => {
  const report = fixture('node-test/all-pass.xml');
  expect((await read(report)).failure).toBeUndefined();
  expect((await read(report.replace('<!-- fail 0', '<!-- fail 1'))).failure).toBeDefined();
});

test('a node:test file that ran nothing has no cases, wherever the run started', async () => {
  const report = junit(['name="../a.test.js" classname="test" file="/ci/a.test.js"']);
  expect(casesOf(await read(report))).toEqual([]);
});

test('a Jest run that failed with every case passing fails as a whole', async () => {
  expect((await read(json.replace('"success":true', '"success":false'))).failure).toBeDefined();
});

test('Go events are read with spaces, and with their keys in any order', async () => {
  const events = ['run', 'pass'].map(
    (action) => `{"Package": "a", "Test": "T", "Action": "${action}"}`,
  );
  const report = await read([...events, '{"Package": "a", "Action": "pass"}'].join('\r\n'));
  expect(casesOf(report)).toMatchObject([{ title: 'T', status: 'passed' }]);
});

test('a package that did not build is failed by the plain line of older Go', async () => {
  const report = await read(`FAIL\texample.com/a [build failed]\n${fixture('go/all-pass.jsonl')}`);
  expect(report.groups[0]).toMatchObject({ owner: { value: 'example.com/a' }, failure: {} });
});

test('a mutation report keeps only the mutants that were killed', async () => {
  const at = { line: 1, column: 1 };
  const mutants = ['Killed', 'Timeout', 'Survived'].map((status) => ({
    mutatorName: 'Equality',
    status,
    location: { start: at, end: at },
  }));
  const files = { 'a.ts': { source: 'a > b', mutants } };
  const report = await read(JSON.stringify({ schemaVersion: '1.0', thresholds: {}, files }));
  expect(report.files).toMatchObject([{ path: 'a.ts', mutants: [{ status: 'Killed' }] }]);
});

test.each([
  ['2027-01-02T10:00:00.250Z', '10:00:00.250', 0],
  ['2027-01-02T12:00:00+02:00', '10:00:00.000', 1000],
  ['2027-01-02T12:00:00.000123+0200', '10:00:00.000', 0],
  ['Sat, 02 Jan 2027 10:00:00 GMT', '10:00:00.000', 1000],
  ['2027-01-02T10:00:00', '10:00:00.000', 14 * 3_600_000],
  ['2027-01-02 10:00:00', '10:00:00.000', 14 * 3_600_000],
])('the time %s is %s UTC, or up to %d ms later', (written, utc, slack) => {
  expect(momentOf(written)).toEqual({ at: Date.parse(`2027-01-02T${utc}Z`), slack });
});
