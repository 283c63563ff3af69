import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../errors.js';
import { displayPath } from '../../ledger/read.js';
import { git } from '../../repo/git.js';
import type { Author } from '../../review/decide.js';
import { readPrivateKey, readReviewers, signerOf } from '../../review/records/keys.js';
import { refuseKeyInside } from '../../review/records/private-place.js';
import { oneLine } from '../../words.js';

export interface AuthorFlags {
  by?: string;
  key?: string;
}

export function takeAuthor(command: Command): Command {
  return command
    .option('--by <name>', "who decides (default: git's user.name)", nameOf)
    .option('--key <file>', 'a private key to sign with, kept outside the repo');
}

export function takeReason(command: Command): Command {
  return command.requiredOption('--reason <text>', 'why; it is recorded and published', (text) => {
    if (!text.trim()) throw new InvalidArgumentError('Say why.');
    return text.trim();
  });
}

/** With `keyFiles`, only one of those reviewers may decide. */
export async function authorFrom(
  flags: AuthorFlags,
  root: string,
  keyFiles: string[],
): Promise<Omit<Author, 'reason'>> {
  const by = flags.by ?? (await usersName(root));
  if (flags.key === undefined) {
    if (keyFiles.length === 0) return { by };
    throw new InputError('Reviewers are set, so only a signed approval counts. Give --key <file>.');
  }
  const path = resolve(flags.key);
  await refuseKeyInside([root], path);
  const key = readPrivateKey(path);
  if (keyFiles.length > 0 && !readReviewers(keyFiles).has(signerOf(key))) {
    throw new InputError(`${displayPath(path)}: not the key of a listed reviewer.`);
  }
  return { by, key };
}

function nameOf(text: string): string {
  const name = oneLine(text).trim();
  if (name && name === withoutAddress(name)) return name;
  throw new InvalidArgumentError(
    'Give a name. It is published, so it cannot be an e-mail address.',
  );
}

async function usersName(root: string): Promise<string> {
  const configured = oneLine((await git(root, ['config', 'user.name'])) ?? '').trim();
  return withoutAddress(configured || userInfo().username);
}

/** Some people's git name is, or ends with, their address. */
function withoutAddress(name: string): string {
  return name.replace(/ [<(]?\S+@\S+$/, '').replace(/(?<=\S)@\S+/g, '');
}
