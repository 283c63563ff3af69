import type { Judgement } from '../judgement.js';
import { pathOf } from '../ledger/claims.js';
import type { Claim, CommitClaim, SymbolClaim } from '../ledger/types.js';
import type { RepoFacts } from '../repo/facts.js';

const lit = (detail: string): Judgement => ({ verdict: 'LIT', detail });
const unresolved = (detail: string, remedy: string): Judgement => ({
  verdict: 'UNRESOLVED',
  detail,
  remedy,
});

/** Whether the path that a claim cites is in the repo. */
export function judgePath(claim: Claim, facts: RepoFacts): Judgement {
  const path = pathOf(claim) ?? '';
  const { found, nearMatch } = facts.paths.get(path) ?? { found: 'nothing' };
  switch (found) {
    case 'file':
      return lit('the file exists');
    case 'folder':
      return claim.kind === 'file'
        ? lit('the folder exists')
        : unresolved(`${path} is a folder`, 'Cite a file inside it.');
    case 'outside':
      return unresolved(
        'the cited path leads out of the repo',
        'Cite a path inside it, or widen "repo" in the config block.',
      );
    case 'nothing':
      return unresolved(
        `${path} is not in the repo`,
        nearMatch ? `Did you mean ${nearMatch}?` : 'Correct the path, or restore the file.',
      );
  }
}

export function judgeSymbol(claim: SymbolClaim, facts: RepoFacts): Judgement {
  const sighting = facts.symbols.get(claim);
  if (sighting === 'code') return lit(`${claim.symbol} appears in the file`);
  if (sighting === 'maybe-comment') {
    return unresolved(
      `${claim.symbol} may appear only in comments in ${claim.file}, which does not parse`,
      'Restore it, or fix the syntax error.',
    );
  }
  const where = sighting === 'comment' ? 'appears only in comments' : 'does not appear';
  return unresolved(
    `${claim.symbol} ${where} in ${claim.file}`,
    'Restore it, or cite the name and file that it has now.',
  );
}

export function judgeCommit({ commit }: CommitClaim, facts: RepoFacts): Judgement {
  const ancestry = facts.commits.get(commit);
  if (ancestry === 'ancestor') return lit('the commit is an ancestor of HEAD');
  if (!facts.git) {
    return unresolved(
      `commit ${commit} cannot be looked up: the repo is not a git checkout`,
      'Build from a clone, with git installed, and check "repo" in the config block.',
    );
  }
  if (ancestry === 'ambiguous') {
    return unresolved(`several objects start with ${commit}`, 'Cite more digits of the hash.');
  }
  if (facts.git.shallow) {
    return unresolved(
      `commit ${commit} is not in this shallow clone's history; "git fetch --unshallow" deepens it`,
      'Fetch the whole history. In GitHub Actions, set "fetch-depth: 0" on the checkout step.',
    );
  }
  return unresolved(
    `commit ${commit} is ${ancestry === 'elsewhere' ? 'not an ancestor of HEAD' : 'not in the repo'}`,
    'Merge it, or cite the hash that it got from a rebase or squash.',
  );
}
