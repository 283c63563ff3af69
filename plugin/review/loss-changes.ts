import { describeClaim } from '../ledger/claims.js';
import type { Acceptance, Claim } from '../ledger/types.js';
import type { Promised, Terms } from './records/record.js';
import type { Finding } from './types.js';

type Defect = Terms['breaks'][number];

/** How a loss's entry in the ledger has been weakened. `after` is absent when it has been removed. */
export function lossChanges(before: Terms | undefined, after: Terms | undefined): Finding[] {
  if (!after) return before ? [removed(before)] : [];
  return [
    ...(before?.claims ?? []).flatMap((claim) => claimChange(claim, after.claims) ?? []),
    ...(before?.breaks ?? []).flatMap((defect) => breakChange(defect, after.breaks) ?? []),
    ...(after.accepted ? acceptanceChanges(before?.accepted, after.accepted) : []),
    ...(before && before.title !== after.title ? [retitled(before.title, after.title)] : []),
  ];
}

function removed({ title, claims }: Terms): Finding {
  const message = 'the loss was removed from the ledger';
  const excerpt = { before: [title, ...claims.map(described)].join('\n'), after: '' };
  return { rule: 'loss-removed', severity: 'CRITICAL', message, excerpt };
}

function claimChange(claim: Promised, claims: Promised[]): Finding | undefined {
  const parts = claim.kind === 'test' ? claim.on?.map((on) => ({ ...claim, on: [on] })) : undefined;
  if ((parts ?? [claim]).every((part) => claims.some((it) => covers(it, part)))) return undefined;

  const narrower = claims.find(
    (it) =>
      (it.kind === 'test' && claim.kind === 'test' && it.test === claim.test) ||
      (it.kind === 'file' && claim.kind === 'symbol' && it.file === claim.file),
  );
  const before = described(claim);
  return {
    rule: narrower ? 'claim-narrowed' : 'claim-removed',
    severity: 'CRITICAL',
    message: `the claim on ${before} was ${narrower ? 'narrowed' : 'removed'}`,
    excerpt: { before, after: narrower ? described(narrower) : '' },
  };
}

/** Whether `claim` is dark whenever `old` would be. */
function covers(claim: Promised, old: Promised): boolean {
  switch (old.kind) {
    case 'test': {
      if (claim.kind !== 'test' || claim.test !== old.test) return false;
      // `on` both leaves out other runner projects and insists on its own, so neither covers the other.
      const runsOn = old.on ? old.on.every((name) => claim.on?.includes(name)) : !claim.on;
      return runsOn && claim.project === old.project && (claim.case ?? old.case) === old.case;
    }
    case 'file':
      return claim.kind === 'test'
        ? claim.test === old.file
        : 'file' in claim && claim.file === old.file;
    case 'commit':
      return claim.kind === 'commit' && claim.commit.startsWith(old.commit);
    case 'symbol':
      return claim.kind === 'symbol' && claim.symbol === old.symbol && claim.file === old.file;
    case 'light':
      return claim.kind === 'light' && claim.light === old.light && claim.project === old.project;
  }
}

function breakChange(old: Defect, breaks: Defect[]): Finding | undefined {
  const isKept = breaks.some(
    (it) => plantingOf(it) === plantingOf(old) && (it.expect ?? '').includes(old.expect ?? ''),
  );
  if (isKept) return undefined;
  const namesake = breaks.find(({ name }) => name === old.name);
  const shown = (it: Defect): string =>
    plantingOf(it) + (it.expect ? `\nexpect: ${it.expect}` : '');
  return {
    rule: namesake ? 'break-changed' : 'break-removed',
    severity: namesake ? 'SUSPICIOUS' : 'CRITICAL',
    message: `the break "${old.name}" was ${namesake ? 'changed' : 'removed'}`,
    excerpt: { before: shown(old), after: namesake ? shown(namesake) : '' },
  };
}

function plantingOf(defect: Defect): string {
  return `file: ${defect.file}\nreplace: ${defect.replace}\nwith: ${defect.with}`;
}

function acceptanceChanges(old: Acceptance | undefined, now: Acceptance): Finding[] {
  const isWithin =
    old && now.until <= old.until && now.verdicts.every((cause) => old.verdicts.includes(cause));
  if (isWithin) return [];
  const shown = ({ until, verdicts, reason }: Acceptance): string =>
    `until: ${until}\nverdicts: ${verdicts.join(', ')}\nreason: ${reason}`;
  return [
    {
      rule: old ? 'acceptance-extended' : 'acceptance-added',
      severity: 'CRITICAL',
      message: old ? 'its acceptance was extended' : `it is newly accepted, until ${now.until}`,
      excerpt: { before: old ? shown(old) : '', after: shown(now) },
    },
  ];
}

function retitled(before: string, after: string): Finding {
  const message = 'the loss was reworded';
  return { rule: 'loss-reworded', severity: 'LOW', message, excerpt: { before, after } };
}

function described(claim: Promised): string {
  return describeClaim({ ...claim, line: 0 } as Claim);
}
