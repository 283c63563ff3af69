import { chmodSync, mkdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../plugin/limits.js';
import { findFiles } from '../../plugin/sources/find-files.js';
import { pathsToWatch } from '../../plugin/sources/path.js';
import { contentsOf, failureOf, openIn } from '../support/sources.js';
import { workspace } from '../support/workspace.js';

const namesOf = async (opening) => (await opening).map(({ name }) => name);

test('a file is named as written, carries its time, and can be read twice', async () => {
  const space = workspace({ 'reports/unit.json': '{}' });
  utimesSync(space.path('reports/unit.json'), 1000, 1000);
  const files = await openIn(space, 'reports/unit.json');
  expect(files).toMatchObject([{ discovered: false, modifiedAt: 1_000_000 }]);
  expect(await contentsOf(files)).toEqual({ 'reports/unit.json': '{}' });
  expect(await contentsOf(files)).toEqual({ 'reports/unit.json': '{}' });
});

test('a file of several chunks arrives whole', async () => {
  const text = '0123456789'.repeat(300_000);
  const { 'big.xml': read } = await contentsOf(openIn(workspace({ 'big.xml': text }), 'big.xml'));
  expect(read === text).toBe(true);
});

test('a folder yields every file beneath it, hidden ones too, as discovered', async () => {
  const space = workspace({ 'r/b.xml': '', 'r/.a/a.xml': '', 'r/._b.xml': '', 'r/.git/x': '' });
  expect(await openIn(space, 'r/')).toMatchObject([
    { name: 'r/.a/a.xml', discovered: true },
    { name: 'r/b.xml', discovered: true },
  ]);
});

test('a folder follows links, and a loop of them ends', async () => {
  const space = workspace({ 'r/a.xml': '', 'elsewhere/b.xml': '' });
  symlinkSync(space.path('elsewhere'), space.path('r/linked'));
  symlinkSync(space.path('r'), space.path('r/loop'));
  expect(await namesOf(openIn(space, 'r'))).toEqual(['r/a.xml', 'r/linked/b.xml']);
});

test('a broken link in a folder is an error, and does not make the folder absent', async () => {
  const space = workspace({ 'r/a.xml': '' });
  symlinkSync(space.path('gone.xml'), space.path('r/b.xml'));
  expect(await failureOf(openIn(space, 'r'))).toMatchObject({
    message: 'r/b.xml does not exist',
    absent: false,
  });
});

test.each([
  ['r/**/*.xml', ['r/a.xml', 'r/unit-1/b.xml', 'r/unit-2/c.xml']],
  ['./r/*.{xml,txt}', ['./r/a.xml', './r/notes.txt']],
  ['r\\unit-?\\*.xml', ['r/unit-1/b.xml', 'r/unit-2/c.xml']],
  ['r/unit-*', ['r/unit-1/b.xml', 'r/unit-2/c.xml']],
  ['r/unit-*/', ['r/unit-1/b.xml', 'r/unit-2/c.xml']],
  ['r/**', ['r/a.xml', 'r/notes.txt', 'r/unit-1/b.xml', 'r/unit-2/c.xml']],
  ['**/a.xml', ['r/a.xml']],
])('the glob %s yields its matches', async (glob, names) => {
  const paths = [
    'r/a.xml',
    'r/notes.txt',
    'r/unit-1/b.xml',
    'r/unit-2/c.xml',
    'node_modules/a.xml',
  ];
  const space = workspace(Object.fromEntries(paths.map((path) => [path, ''])));
  expect(await namesOf(openIn(space, glob))).toEqual(names);
});

test('a glob names its files, unless it matches anything', async () => {
  const space = workspace({ 'r/a.xml': '' });
  expect(await openIn(space, 'r/*.xml')).toMatchObject([{ discovered: false }]);
  expect(await openIn(space, 'r/*')).toMatchObject([{ discovered: true }]);
});

test('a glob may lead out of its base folder', async () => {
  const space = workspace({ 'site/x': '', 'r/a.xml': '' });
  const source = { location: '../r/*.xml', baseDir: space.path('site') };
  expect(await namesOf(openIn(space, source))).toEqual(['../r/a.xml']);
});

test('a path that exists is taken literally, whatever characters it holds', async () => {
  const space = workspace({ 'résumé [ci]/a.json': '', 'résumé c/a.json': '' });
  for (const location of ['résumé [ci]/a.json', 'résumé [ci]/*.json']) {
    expect(await namesOf(openIn(space, location))).toEqual(['résumé [ci]/a.json']);
  }
});

test('overlapping sources give one file one identity', async () => {
  const space = workspace({ 'r/a.xml': '' });
  symlinkSync(space.path('r'), space.path('alias'));
  const opened = await Promise.all(['r', 'r/*.xml', 'alias/a.xml'].map((at) => openIn(space, at)));
  expect(new Set(opened.flat().map(({ identity }) => identity)).size).toBe(1);
});

test.each([
  ['r/unit.json', 'r/unit.json does not exist', true],
  ['r/*.json', 'no file matches r/*.json', false],
  ['r/shard-2', 'the folder r/shard-2 is empty', false],
  ['r/shard-*', 'the folder r/shard-2 is empty', false],
])('%s, which yields nothing, is an error', async (location, message, absent) => {
  const space = workspace({ 'r/shard-1/a.xml': '' });
  mkdirSync(space.path('r/shard-2'));
  const error = await failureOf(openIn(space, location));
  expect(error).toMatchObject({
    message,
    absent,
    remedy: expect.stringContaining('Run the tests'),
  });
});

test.each(['r', 'r/**/*.xml'])(
  '%s does not pass over a folder that it may not read',
  async (location) => {
    const space = workspace({ 'r/a.xml': '', 'r/locked/b.xml': '' });
    const find = () => findFiles({ location, baseDir: space.root }, location);
    expect(await find()).toHaveLength(2);

    // Root may read anything, so it becomes another user for a moment.
    const user = process.geteuid();
    chmodSync(space.root, 0o755);
    chmodSync(space.path('r/locked'), 0);
    process.seteuid(user || 65534);
    const error = await find().catch((thrown) => thrown);
    process.seteuid(user);
    chmodSync(space.path('r/locked'), 0o755);
    expect(error.message).toBe('r/locked cannot be read (EACCES)');
  },
);

test('a glob follows links to files and folders', async () => {
  const space = workspace({ 'r/a.xml': '', 'x/b.xml': '', 'y/c.xml': '' });
  symlinkSync(space.path('x'), space.path('r/linked'));
  symlinkSync(space.path('y/c.xml'), space.path('r/c.xml'));
  expect(await namesOf(openIn(space, 'r/**/*.xml'))).toEqual([
    'r/a.xml',
    'r/c.xml',
    'r/linked/b.xml',
  ]);
  expect(await namesOf(openIn(space, 'r/link*'))).toEqual(['r/linked/b.xml']);
});

test('an absolute path is never published', async () => {
  const space = workspace({ 'r/a.xml': '' });
  const outside = workspace({ 'out/b.xml': '' });
  expect(await namesOf(openIn(space, space.path('r/*.xml')))).toEqual(['r/a.xml']);
  expect(await namesOf(openIn(space, outside.path('*/*.xml')))).toEqual(['out/b.xml']);
  expect(await failureOf(openIn(space, outside.path('c.xml')))).toMatchObject({
    message: 'c.xml does not exist',
    privateDetail: outside.path('c.xml'),
  });
  expect((await failureOf(openIn(space, 'C:\\Users\\me\\c.xml'))).message).toBe(
    'c.xml does not exist',
  );
});

test('a file past the size limit is refused unread', async () => {
  const space = workspace({ 'huge.xml': '' });
  truncateSync(space.path('huge.xml'), LIMITS.reportBytes + 1);
  expect((await failureOf(openIn(space, 'huge.xml'))).message).toBe(
    'huge.xml is over the limit of 512 MB',
  );
});

test('5,000 reports can be read all at once', async () => {
  const files = Array.from({ length: 5000 }, (_, index) => [`r/${index}.xml`, `${index}`]);
  const space = workspace(Object.fromEntries(files));
  expect(await contentsOf(openIn(space, 'r/*.xml'))).toEqual(Object.fromEntries(files));
});

test('the paths to watch are the files there now', async () => {
  const space = workspace({ 'r/a.xml': '' });
  const watched = (location) => pathsToWatch({ location, baseDir: space.root });
  expect(await watched('r')).toEqual([space.path('r/a.xml')]);
  expect(await watched('gone/*.xml')).toEqual([]);
  expect(await watched('github:ci.yml')).toEqual([]);
});
