import { execFileSync } from 'node:child_process';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withScratch } from '../../plugin/replay/scratch/scratch.js';
import { openRepo } from '../../plugin/repo/repo.js';
import { userEnv, workspace } from '../support/workspace.js';
import { snapshotOf } from './shop.js';

async function inScratch(root, work, copyDependencies = false) {
  return withScratch(await openRepo(root), { copyDependencies }, async (scratch) => {
    const path = (name) => join(scratch.repo.root, name);
    const git = (...args) =>
      execFileSync('git', args, { cwd: path('.'), env: userEnv, stdio: 'pipe' })
        .toString()
        .trim();
    return work({ scratch, path, git, read: (name) => readFileSync(path(name), 'utf8') });
  });
}

function link(space, name, target) {
  mkdirSync(dirname(space.path(name)), { recursive: true });
  symlinkSync(target, space.path(name));
}

const resolveFrom = (file, name) => createRequire(file).resolve(name);

describe('the scratch copy', () => {
  test('holds the working tree as it is, with ignored files, and is gone afterwards', async () => {
    const space = workspace({ '.gitignore': '.env\ngen/\n', 'a.js': 'old', 'gone.js': '' });
    space.commit();
    space.write({ 'a.js': 'new', 'é b.js': 'untracked', '.env': 'A=1', 'gen/c.js': 'made' });
    space.remove('gone.js');
    utimesSync(space.path('gen/c.js'), 1000, 1000);

    const root = await inScratch(space.root, ({ read, path }) => {
      expect(['a.js', 'é b.js', '.env', 'gen/c.js'].map(read)).toEqual([
        'new',
        'untracked',
        'A=1',
        'made',
      ]);
      expect(existsSync(path('gone.js'))).toBe(false);
      expect(statSync(path('gen/c.js')).mtimeMs).toBe(1_000_000);
      return path('.');
    });
    expect(existsSync(root)).toBe(false);
  });

  test('leaves out a huge ignored folder, and says so', async () => {
    const space = workspace({ '.gitignore': 'target/\n', 'target/big': '' });
    space.commit();
    truncateSync(space.path('target/big'), 300 * 1024 * 1024);
    await inScratch(space.root, ({ scratch, path }) => {
      expect(existsSync(path('target'))).toBe(false);
      expect(scratch.warnings).toEqual([expect.stringContaining('target is not in the scratch')]);
    });
  });

  test('keeps every write from the user, through links of both kinds and into caches', async () => {
    const space = workspace({
      'a.js': 'a',
      'dist/out.js': 'built',
      'node_modules/.vite/results.json': '{}',
      'node_modules/.prisma/client.js': 'made',
    });
    linkSync(space.path('a.js'), space.path('hard.js'));
    link(space, 'absolute.js', space.path('a.js'));
    link(space, 'out', space.path('dist'));
    link(space, 'dangling.js', space.path('dist/later.js'));
    const before = snapshotOf(space.root);

    await inScratch(space.root, ({ path, read }) => {
      mkdirSync(path('node_modules/.vite'));
      const names = ['hard.js', 'absolute.js', 'out/out.js', 'dangling.js'];
      const caches = ['node_modules/.vite/results.json', 'node_modules/.prisma/client.js'];
      for (const name of [...names, ...caches]) writeFileSync(path(name), 'written');
      expect(['a.js', 'dist/later.js'].map(read)).toEqual(['written', 'written']);
    });
    expect(snapshotOf(space.root)).toEqual(before);
  });

  test("resolves workspace packages to itself, and others to the user's, as pnpm lays them out", async () => {
    const store = 'node_modules/.pnpm/dep@1.0.0/node_modules/dep';
    const space = workspace({ 'packages/lib/index.js': '', [`${store}/index.js`]: '' });
    link(space, 'packages/app/node_modules/@shop/lib', '../../../lib');
    link(space, 'packages/app/node_modules/dep', `../../../${store}`);
    await inScratch(space.root, ({ path }) => {
      const app = path('packages/app/index.js');
      expect(resolveFrom(app, '@shop/lib')).toBe(path('packages/lib/index.js'));
      expect(resolveFrom(app, 'dep')).toBe(space.path(`${store}/index.js`));
    });
  });

  test('has packages of its own when dependencies are copied', async () => {
    const space = workspace({ 'node_modules/dep/cli.js': '' });
    link(space, 'node_modules/.bin/dep', '../dep/cli.js');
    const check = ({ path }) =>
      expect(realpathSync(path('node_modules/.bin/dep'))).toBe(path('node_modules/dep/cli.js'));
    await inScratch(space.root, check, true);
  });

  test.each([
    ['a subfolder of a checkout', ''],
    ['a folder that the outer checkout ignores', 'examples/\n'],
  ])('finds packages installed above %s', async (_, ignored) => {
    const space = workspace({
      '.gitignore': `node_modules/\n${ignored}`,
      'examples/shop/a.js': 'a',
      'node_modules/dep/index.js': '',
      'sibling.js': '',
    });
    space.commit();
    await inScratch(space.path('examples/shop'), ({ path, read }) => {
      expect(read('a.js')).toBe('a');
      expect(resolveFrom(path('a.js'), 'dep')).toBe(space.path('node_modules/dep/index.js'));
      expect(existsSync(path('../../sibling.js'))).toBe(!ignored);
    });
  });

  test.each(['checkout', 'linked worktree', 'shallow clone'])(
    'of a %s answers git as the original does, and commits only to itself',
    async (kind) => {
      const space = workspace({ 'a.js': 'a', '.gitignore': 'other/\n' });
      space.commit('First');
      space.commit('Second');
      space.git(['tag', 'v1']);
      if (kind === 'linked worktree') space.git(['worktree', 'add', '--detach', 'other']);
      if (kind === 'shallow clone') {
        space.git(['clone', '--depth=1', `file://${space.root}`, 'other']);
      }
      const folder = kind === 'checkout' ? '.' : 'other';
      space.write({ [`${folder}/a.js`]: 'edited', [`${folder}/staged.js`]: '' });
      space.git(['-C', folder, 'add', 'staged.js']);
      const questions = [
        ['status', '--short'],
        ['log', '--oneline'],
        ['describe', '--tags'],
      ];
      const answers = questions.map((args) => space.git(['-C', folder, ...args]));
      const before = snapshotOf(space.root);

      await inScratch(space.path(folder), ({ git }) => {
        expect(questions.map((args) => git(...args))).toEqual(answers);
        const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
        git(...author, 'commit', '--all', '--no-gpg-sign', '--message', 'In the copy');
        expect(git('remote')).toBe('');
      });
      expect(snapshotOf(space.root)).toEqual(before);
    },
  );

  test('returns to its first state on reset, whatever the user has edited since', async () => {
    const space = workspace({ 'lib/a.js': 'a', 'dist/a.js': 'built', 'data/b.txt': 'b' });
    await inScratch(space.root, ({ scratch, path, read }) => {
      const first = snapshotOf(path('.'));
      for (const round of ['one', 'two']) {
        scratch.files.overwrite(path('lib/a.js'), Buffer.from(round));
        expect(read('lib/a.js')).toBe(round);
        space.write({ 'lib/a.js': 'half edited' });
        rmSync(path('dist'), { recursive: true });
        writeFileSync(path('data/b.txt'), 'c');
        mkdirSync(path('data/new/deep'), { recursive: true });
        scratch.files.reset();
        expect(snapshotOf(path('.'))).toEqual(first);
      }
    });
  });

  test("turns paths into the user's tree towards itself, and leaves look-alikes", async () => {
    const space = workspace({ 'a.js': '' });
    await inScratch(space.root, ({ scratch, path }) => {
      expect(scratch.relocate(`--config=${space.root}/a.js`)).toBe(`--config=${path('a.js')}`);
      expect(scratch.relocate(`/bin:${space.root}`)).toBe(`/bin:${path('.')}`);
      for (const other of [`${space.root}-2/a.js`, `http://localhost${space.root}`]) {
        expect(scratch.relocate(other)).toBe(other);
      }
    });
  });
});
