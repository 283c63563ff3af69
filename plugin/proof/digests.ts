import { createHash } from 'node:crypto';
import { claimsOfKind } from '../ledger/claims.js';
import type { Break, Loss } from '../ledger/types.js';
import { oncePerPath, readRepoFile } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import type { Digests } from './types.js';

/** The same for a checkout with Windows line endings, or with a byte order mark. */
export function digestOf(text: string): string {
  const plain = text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  return createHash('sha256').update(plain).digest('hex');
}

export const fileDigest = oncePerPath((repo, path): string => {
  const text = readRepoFile(repo, path);
  return text === undefined ? 'missing' : digestOf(text);
});

/** The name is left out, so that renaming a break keeps its records. */
export function breakDigest({ file, replace, with: substitute, expect = '' }: Break): string {
  return digestOf([file, replace, substitute, expect].join('\0'));
}

export function digestsOfBreak(repo: Repo, loss: Loss, defect: Break): Digests {
  return { break: breakDigest(defect), ...digestsOfGuards(repo, loss, defect.file) };
}

/** For a defect in `file`, or in no named file. */
export function digestsOfGuards(repo: Repo, loss: Loss, file?: string): Digests {
  const tests = claimsOfKind([loss], 'test');
  const claims = [
    ...tests.map((claim) => [claim.project, claim.test, claim.case, claim.on?.toSorted()]),
    ...claimsOfKind([loss], 'light').map((claim) => [claim.project, claim.light]),
  ].map((claim) => JSON.stringify(claim));
  return {
    file: file && fileDigest(repo, file),
    claims: digestOf(claims.sort().join('\n')),
    tests: Object.fromEntries(tests.map(({ test }) => [test, fileDigest(repo, test)])),
  };
}
