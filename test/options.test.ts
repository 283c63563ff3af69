import { afterEach, expect, test, vi } from 'vitest';
import { parseOptions, settingsOf } from '../plugin/options.js';

afterEach(() => vi.unstubAllEnvs());

test('the defaults are the strict and private ones', () => {
  vi.stubEnv('LEDGERLIGHT_ON_DARK', '');
  expect(parseOptions({})).toMatchObject({
    onDark: 'throw',
    freshness: true,
    expiresAfter: 7 * 24 * 3_600_000,
    routeBasePath: 'losses',
    failureMessages: false,
    sourceExcerpts: false,
  });
});

test('a project may be a source, a list of sources, or given in full', () => {
  const reports = {
    a: 'a.json',
    b: ['b.json', 'c.json'],
    c: { from: 'c.xml', root: 'api', count: 2, maxAge: '3d' },
  };
  expect(Object.fromEntries(settingsOf(parseOptions({ reports }), '/site').projects)).toMatchObject(
    {
      a: { sources: [{ location: 'a.json', baseDir: '/site' }] },
      b: { sources: [{ location: 'b.json' }, { location: 'c.json' }] },
      c: { sources: [{ location: 'c.xml' }], root: 'api', count: 2, maxAge: 3 * 24 * 3_600_000 },
    },
  );
});

test('the environment overrides onDark', () => {
  vi.stubEnv('LEDGERLIGHT_ON_DARK', 'publish');
  expect(parseOptions({ onDark: 'throw' }).onDark).toBe('publish');
});

test.each([
  [{ onDark: 'ignore' }, `"onDark" must be 'throw', 'publish' or 'warn'; received 'ignore'.`],
  [{ report: {} }, '"report" must be removed: there is no such option. Did you mean "reports"?'],
  [{ maxAge: '24' }, `"maxAge" must be a duration such as '24h' or '3d'; received '24'.`],
  [{ reports: { unit: [] } }, '"reports.unit" must be at least one source'],
  [{ reports: ['a.json'] }, '"reports" must be an object'],
  [{ reports: { unit: { root: 'x' } } }, '"reports.unit.from" must be given'],
  [
    { reports: { unit: { from: 'a', count: 0 } } },
    '"reports.unit.count" must be a whole number from 1; received 0.',
  ],
  [{ routeBasePath: '../up' }, '"routeBasePath" must be a path'],
])('%j is refused, with the option, the requirement and the value', (options, message) => {
  expect(() => parseOptions(options)).toThrow(message);
});
