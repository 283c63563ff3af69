import { expect, test } from 'vitest';
import { openRepo } from '../../plugin/repo/repo.js';
import { fileUrlAt } from '../../plugin/sources/browse.js';
import { setEnv } from '../support/remote.js';
import { workspace } from '../support/workspace.js';

async function addressOf(remote, env = {}) {
  setEnv(env);
  const space = workspace({ 'my app/a.ts': '' });
  const head = space.commit();
  if (remote) space.git(['remote', 'add', 'origin', remote]);
  const urlOf = await fileUrlAt(await openRepo(space.path('my app')));
  return urlOf?.('lib/#1.ts').replace(`${head}/my%20app/lib/%231.ts`, '…');
}

test.each([
  ['git@github.com:acme/shop.git', 'https://github.com/acme/shop/blob/…'],
  ['https://me:secret@github.com/acme/shop/', 'https://github.com/acme/shop/blob/…'],
  ['ssh://git@gitlab.com:22/acme/web/shop.git', 'https://gitlab.com/acme/web/shop/-/blob/…'],
  ['git@git.internal:acme/shop.git', undefined],
  ['/srv/git/shop.git', undefined],
  [undefined, undefined],
])('with the remote %s a file is at %s', async (remote, address) => {
  expect(await addressOf(remote)).toBe(address);
});

test("under Actions a file is on the job's server, in the repository that was checked out", async () => {
  const env = { GITHUB_SERVER_URL: 'https://github.example', GITHUB_REPOSITORY: 'acme/docs' };
  expect(await addressOf(undefined, env)).toBe('https://github.example/acme/docs/blob/…');
  expect(await addressOf('https://github.example/acme/shop', env)).toBe(
    'https://github.example/acme/shop/blob/…',
  );
});
