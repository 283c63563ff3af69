import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { TOKEN } from '../support/fake-github.js';
import { answer, cutOffMidway, stallMidway } from '../support/loopback.js';
import { gitHubProject, hurry, serveForTest } from '../support/remote.js';
import { contentsOf, failureOf, openIn } from '../support/sources.js';

const NAME = 'github:ci.yml/unit';
const EARLIER = '2020-05-01T08:00:00Z';

async function project() {
  const { github, space, head } = await gitHubProject();
  const run = github.addRun({ head_sha: head });
  const upload = (name, content, fields) => github.addArtifact(run, name, content, fields);
  const open = (pattern = 'unit') => openIn(space, `github:ci.yml/${pattern}`);
  return { github, space, run, upload, open, cache: github.env.LEDGERLIGHT_CACHE_DIR };
}

test('zipped and bare artifacts that fit the pattern are read, with their provenance', async () => {
  const { run, upload, open } = await project();
  upload('unit (linux)', { 'out/a.xml': 'zipped' }, { created_at: EARLIER });
  upload('unit (mac).json', 'bare');
  upload('unit linux', 'other');
  const files = await open('u?it (*');
  expect(await contentsOf(files)).toEqual({
    'github:ci.yml/unit (linux)/out/a.xml': 'zipped',
    'github:ci.yml/unit (mac).json': 'bare',
  });
  const provenance = {
    workflow: 'ci.yml',
    runId: run.id,
    runUrl: run.html_url,
    commit: run.head_sha,
    startedAt: run.run_started_at,
  };
  expect(files).toMatchObject([
    { provenance, discovered: true, modifiedAt: Date.parse(EARLIER) },
    { provenance, discovered: false },
  ]);
});

test('a name that fits nothing suggests a near one', async () => {
  const { upload, open } = await project();
  upload('units', '');
  expect((await failureOf(open())).remedy).toContain('Did you mean "units"?');
});

test('every page of artifacts is read', async () => {
  const { upload, open } = await project();
  for (let shard = 0; shard < 130; shard++) upload(`unit-${shard}`, `${shard}`);
  expect(await open('unit-*')).toHaveLength(130);
});

test('artifacts download side by side', async () => {
  const { github, upload, open } = await project();
  const held = [];
  for (let shard = 0; shard < 8; shard++) upload(`unit-${shard}`, '', { digest: null });
  github.fail(/blobs/, (_request, response) => {
    if (held.push(response) === 8) for (const each of held) each.end();
  });
  expect(await open('unit-*')).toHaveLength(8);
});

test('the download host receives no token', async () => {
  const { github, upload, open } = await project();
  upload('unit', '');
  await open();
  expect(github.api.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN}`);
  expect(github.storage.requests).toHaveLength(1);
  expect(JSON.stringify(github.storage.requests)).not.toContain(TOKEN);
});

test('a next page on another origin receives no token', async () => {
  const { github, open } = await project();
  const empty = '{"artifacts":[]}';
  const other = await serveForTest(answer(200, empty));
  github.fail(/artifacts/, answer(200, empty, { link: `<${other.url}>; rel="next"` }));
  await failureOf(open());
  expect(other.requests).toHaveLength(1);
  expect(JSON.stringify(other.requests)).not.toContain(TOKEN);
});

test("after a re-run the later upload is read, though the first attempt's id is higher", async () => {
  const { upload, open } = await project();
  upload('unit', 'second attempt');
  upload('unit', 'first attempt', { created_at: EARLIER });
  expect(await contentsOf(open())).toEqual({ [NAME]: 'second attempt' });
});

test.each([null, EARLIER])('uploads of one name at %s cannot be told apart', async (time) => {
  const { upload, open } = await project();
  upload('unit', 'green', { created_at: EARLIER });
  upload('unit', 'red', { created_at: time });
  expect((await failureOf(open())).message).toBe(`${NAME} was uploaded twice, in an unknown order`);
});

test('an old artifact with no digest and no time is read, and not cached', async () => {
  const { github, upload, open } = await project();
  upload('unit', 'old', { digest: null, created_at: null });
  expect(await contentsOf(open())).toEqual({ [NAME]: 'old' });
  await open();
  expect(github.storage.requests).toHaveLength(2);
});

test.each([
  [{ expired: true }, 'has expired'],
  [{ size_in_bytes: 2 ** 30 }, 'is over the limit of 512 MB'],
])('one artifact that is %o spoils the source before any download', async (fields, cause) => {
  const { github, upload, open } = await project();
  upload('unit-1', 'green');
  upload('unit-2', 'first attempt', { created_at: EARLIER });
  upload('unit-2', 'second attempt', fields);
  expect((await failureOf(open('unit-*'))).message).toBe(`${NAME}-2 ${cause}`);
  expect(github.storage.requests).toEqual([]);
});

test.each([
  ['401', /runs\?/, answer(401), 'GitHub refused the list of runs of ci.yml (HTTP 401)'],
  ['403', /zip$/, answer(403), `GitHub refused ${NAME} (HTTP 403)`],
  ['404', /zip$/, answer(404), `${NAME} was not found (HTTP 404)`],
  ['410', /zip$/, answer(410), `${NAME} has expired`],
  ['500', /artifacts\?/, answer(500), 'met a server error (HTTP 500) (tried 3 times)'],
  ['a cut-off download', /blobs/, cutOffMidway, `${NAME} was cut off before its end`],
  ['other bytes', /blobs/, answer(200, 'green'), `${NAME} does not match its digest`],
])('%s gives its cause and a remedy, and no secret', async (_kind, path, respond, cause) => {
  const { github, upload, open, cache } = await project();
  upload('unit', 'red');
  github.fail(path, respond);
  const error = await failureOf(open());
  expect(error.message).toContain(cause);
  expect(error).toMatchObject({ absent: false, remedy: expect.stringMatching(/\.$/) });
  expect(inspect(error)).not.toContain('secret');
  expect(readdirSync(cache)).toEqual([]);
});

test('a stalled download times out', async () => {
  const { github, upload, open } = await project();
  hurry({ silence: 1000, retryPauses: [] });
  upload('unit', 'red');
  github.fail(/blobs/, stallMidway);
  expect((await failureOf(open())).message).toBe(`${NAME} timed out`);
});

test('a refusal says when there was no token', async () => {
  const { open } = await project();
  vi.stubEnv('GITHUB_TOKEN', undefined);
  expect(await failureOf(open())).toMatchObject({
    message: expect.stringContaining('(HTTP 401, asked without a token)'),
    remedy: expect.stringContaining('GITHUB_TOKEN'),
  });
});

test('one failure calls off the downloads that wait their turn', async () => {
  const { github, upload, open } = await project();
  for (let shard = 0; shard < 90; shard++) upload(`unit-${shard}`, `${shard}`);
  github.fail(/zip$/, answer(410));
  await failureOf(open('unit-*'));
  // This one waits behind any that are still queued.
  await failureOf(open('unit-0'));
  expect(github.api.requests.length).toBeLessThan(50);
});

test('each retry asks for a new signed address', async () => {
  const { github, upload, open } = await project();
  upload('unit', 'whole');
  github.fail(/blobs/, answer(403), 1);
  github.fail(/blobs/, cutOffMidway, 1);
  expect(await contentsOf(open())).toEqual({ [NAME]: 'whole' });
  expect(new Set(github.storage.requests.map(({ url }) => url)).size).toBe(3);
});

const usedUpUntil = (time) => ({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': `${Math.ceil(time / 1000)}`,
});

test.each([
  ['retry-after', 429, () => ({ 'retry-after': '1' })],
  ['x-ratelimit-reset', 403, usedUpUntil],
])('no request is made before the time in %s', async (_header, status, headersFor) => {
  const { github, upload, open } = await project();
  upload('unit', 'whole');
  let liftsAt = 0;
  github.fail(
    /zip$/,
    (request, response) => {
      liftsAt = Date.now() + 900;
      answer(status, '', headersFor(liftsAt))(request, response);
    },
    1,
  );
  expect(await contentsOf(open())).toEqual({ [NAME]: 'whole' });
  expect(Date.now()).toBeGreaterThanOrEqual(liftsAt);
});

test.each([
  ['1 hour', answer(403, '', usedUpUntil(Date.now() + 3_900_000))],
  ['1 minute', answer(403, '{"message":"You have exceeded a secondary rate limit."}')],
])('a rate limit of %s that outlasts the wait is an error at once', async (time, respond) => {
  const { github, open } = await project();
  github.fail(/runs/, respond);
  expect(await failureOf(open())).toMatchObject({
    message: 'the list of runs of ci.yml is held back by a rate limit',
    remedy: expect.stringContaining(`Build again in ${time}`),
  });
  expect(github.api.requests).toHaveLength(1);
});

test('the cache spares a download, but never stands in for the listing', async () => {
  const { github, upload, open } = await project();
  const first = upload('unit', 'green', { created_at: EARLIER });
  await open();
  expect(await contentsOf(open())).toEqual({ [NAME]: 'green' });
  expect(github.storage.requests).toHaveLength(1);

  first.expired = true;
  expect((await failureOf(open())).message).toContain('has expired');
  upload('unit', 'red');
  expect(await contentsOf(open())).toEqual({ [NAME]: 'red' });
});

test('an altered cache entry is downloaded again', async () => {
  const { upload, open, cache } = await project();
  upload('unit', 'red');
  await open();
  writeFileSync(join(cache, readdirSync(cache)[0]), 'green');
  expect(await contentsOf(open())).toEqual({ [NAME]: 'red' });
});

test('old cache entries go, and nothing else in their folder', async () => {
  const { upload, open, cache } = await project();
  for (const name of [`sha256-${'0'.repeat(64)}`, 'notes.txt']) {
    writeFileSync(join(cache, name), '');
    utimesSync(join(cache, name), 0, 0);
  }
  const { digest } = upload('unit', 'red');
  await open();
  expect(readdirSync(cache).sort()).toEqual(['notes.txt', digest.replace(':', '-')]);
});

test('a cache that cannot be written does not fail the build', async () => {
  const { space, upload, open } = await project();
  vi.stubEnv('LEDGERLIGHT_CACHE_DIR', space.path('a.txt/cache'));
  upload('unit', 'red');
  expect(await contentsOf(open())).toEqual({ [NAME]: 'red' });
});
