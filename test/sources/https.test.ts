import { inspect } from 'node:util';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { answer, cutOffMidway, inTurn, neverAnswer, stallMidway } from '../support/loopback.js';
import { captureStderr, hurry, serveForTest, setEnv } from '../support/remote.js';
import { contentsOf, failureOf, openIn, zipOf } from '../support/sources.js';
import { workspace } from '../support/workspace.js';

const NAME = 'http://…/unit.json';
const report = answer(200, '{}');

beforeEach(() => {
  setEnv({ API_TOKEN: 'secret-token\n' });
  hurry();
});

function open(server, source = {}, context = {}) {
  const location = `${server.url}/secret-folder/unit.json?sig=secret-query`;
  return openIn(workspace(), { location, ...source }, context);
}

/** For addresses that are not on loopback: nothing may be sent to them. */
function stubFetch(reply) {
  const fetch = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => reply);
  onTestFinished(() => fetch.mockRestore());
  return fetch;
}

test('a file is named without its host, folders or query, and has its Last-Modified', async () => {
  const modified = 'Fri, 01 May 2020 08:00:00 GMT';
  const files = await open(await serveForTest(answer(200, '{}', { 'last-modified': modified })));
  expect(await contentsOf(files)).toEqual({ [NAME]: '{}' });
  expect(files).toMatchObject([{ discovered: false, modifiedAt: Date.parse(modified) }]);
  expect(inspect(files)).not.toMatch(/secret|127\.0/);
});

test('an archive is told by its content', async () => {
  const server = await serveForTest(answer(200, zipOf({ 'a.xml': '1' })));
  expect(await contentsOf(open(server))).toEqual({ [`${NAME}/a.xml`]: '1' });
});

test.each([
  [undefined, { authorization: 'Bearer secret-token' }],
  ['PRIVATE-TOKEN', { 'private-token': 'secret-token' }],
])('a token in header %s stays with its origin', async (tokenHeader, sent) => {
  const storage = await serveForTest(report);
  const server = await serveForTest(
    inTurn(answer(301, '', { location: '/moved' }), answer(302, '', { location: storage.url })),
  );
  await open(server, { tokenEnv: 'API_TOKEN', tokenHeader });
  expect(server.requests).toMatchObject([{ headers: sent }, { headers: sent }]);
  expect(storage.requests).toHaveLength(1);
  expect(JSON.stringify(storage.requests)).not.toContain('secret');
});

test("GitHub's token is not offered to an https source", async () => {
  vi.stubEnv('GITHUB_TOKEN', 'secret-token');
  const server = await serveForTest(report);
  await open(server);
  expect(server.requests[0].headers).not.toHaveProperty('authorization');
});

test.each([
  ['401', answer(401, 'secret'), `access to ${NAME} was refused (HTTP 401)`, 1],
  ['403', answer(403), `access to ${NAME} was refused (HTTP 403)`, 1],
  ['404', answer(404), `${NAME} was not found (HTTP 404)`, 1],
  ['410', answer(410), `${NAME} is gone (HTTP 410)`, 1],
  ['206', answer(206, '{'), `${NAME} was answered with HTTP 206, not a file`, 1],
  ['503', answer(503), `${NAME} met a server error (HTTP 503) (tried 3 times)`, 3],
  ['a cut-off download', cutOffMidway, `${NAME} was cut off before its end (tried 3 times)`, 3],
  ['a loop', answer(302, '', { location: '/' }), `${NAME} redirects more than 10 times`, 11],
  [
    'a long rate limit',
    answer(429, '', { 'retry-after': '3600' }),
    `${NAME} is held back by a rate limit`,
    1,
  ],
  [
    'a huge file',
    (_request, response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write('{'),
    `${NAME} is over the limit of 512 MB`,
    1,
  ],
])('%s gives its cause and a remedy, and no secret', async (kind, respond, message, requests) => {
  const server = await serveForTest(respond);
  const error = await failureOf(open(server, { tokenEnv: 'API_TOKEN' }));
  expect(error).toMatchObject({
    message,
    absent: kind === '404',
    remedy: expect.stringMatching(/\.$/),
  });
  expect(inspect(error)).not.toContain('secret');
  expect(server.requests).toHaveLength(requests);
});

test.each([
  ['never answers', neverAnswer],
  ['stalls midway', stallMidway],
])('a server that %s times out', async (_how, respond) => {
  hurry({ silence: 50 });
  const error = await failureOf(open(await serveForTest(respond)));
  expect(error.message).toBe(`${NAME} timed out (tried 3 times)`);
});

test('a body that trickles for ever times out too', async () => {
  hurry({ longestTry: 100, retryPauses: [] });
  const server = await serveForTest((_request, response) => {
    const drip = setInterval(() => response.write(' '), 5);
    response.on('close', () => clearInterval(drip));
  });
  expect((await failureOf(open(server))).message).toBe(`${NAME} timed out`);
});

test('a server that is down is named by its error code', async () => {
  const server = await serveForTest(report);
  server.close();
  expect((await failureOf(open(server))).message).toContain('could not be reached (ECONNREFUSED)');
});

test('passing trouble is tried again, and leaves nothing of the broken try', async () => {
  const server = await serveForTest(inTurn(answer(502), cutOffMidway, report));
  expect(await contentsOf(open(server))).toEqual({ [NAME]: '{}' });
});

test.each([
  ['is unset', 'MISSING_TOKEN', 'the variable MISSING_TOKEN is not set'],
  ['is given in place of its name', 'glpat-secret', 'the variable that tokenEnv names is not set'],
  ['has two lines', 'BROKEN_TOKEN', 'cannot be sent as a header'],
])('a token that %s is refused unsent and unquoted', async (_fault, tokenEnv, cause) => {
  vi.stubEnv('BROKEN_TOKEN', 'secret\ntoken');
  const server = await serveForTest(report);
  const error = await failureOf(open(server, { tokenEnv }));
  expect(error.message).toContain(cause);
  expect(inspect(error)).not.toContain('secret');
  expect(server.requests).toEqual([]);
});

test.each([
  ['http://secret.invalid/a.json', 'http://…/a.json is not https'],
  ['http://localhost.secret.invalid/a.json', 'http://…/a.json is not https'],
  ['s3://secret/a.json', 's3://…/a.json is not https'],
  ['https://me:secret@ci.invalid/a.json', "a source's web address holds a user name or password"],
  ['https://secret host/', 'a source is not a valid web address'],
])('%s is refused before any request', async (location, message) => {
  const fetch = stubFetch();
  const error = await failureOf(openIn(workspace(), location));
  expect(error.message).toBe(message);
  expect(inspect(error)).not.toContain('secret');
  expect(fetch).not.toHaveBeenCalled();
});

test('https never redirects down to http, even on loopback', async () => {
  const fetch = stubFetch(Response.redirect('http://localhost/a.json'));
  const error = await failureOf(openIn(workspace(), 'https://ci.invalid/a.json'));
  expect(error.message).toBe('https://…/a.json redirects to an address that is not https');
  expect(fetch).toHaveBeenCalledOnce();
});

test('an answer is reused for a short while, and no longer', async () => {
  hurry({ reuse: 30_000 });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const server = await serveForTest(inTurn(answer(200, 'green'), answer(200, 'red')));
  const space = workspace();
  const read = async () => Object.values(await contentsOf(openIn(space, `${server.url}/a`)));

  expect([await read(), await read()]).toEqual([['green'], ['green']]);
  vi.advanceTimersByTime(30_000);
  expect(await read()).toEqual(['red']);
});

test('progress shows on a terminal and is wiped, and a log gets none', async () => {
  const server = await serveForTest(report);
  const stderr = captureStderr();
  const { isTTY } = process.stderr;
  onTestFinished(() => Object.assign(process.stderr, { isTTY }));

  process.stderr.isTTY = false;
  await open(server);
  expect(stderr()).toBe('');
  process.stderr.isTTY = true;
  await open(server);
  expect(stderr()).toBe('\r\x1b[KDownloading reports: 0 of 1\r\x1b[K');
});
