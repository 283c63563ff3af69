import type { Claim, Loss } from './types.js';

/** The repo path that a claim cites, if it cites one. */
export function pathOf(claim: Claim): string | undefined {
  if (claim.kind === 'test') return claim.test;
  return 'file' in claim ? claim.file : undefined;
}

export function claimsOfKind<Kind extends Claim['kind']>(
  losses: readonly Loss[],
  kind: Kind,
): Extract<Claim, { kind: Kind }>[] {
  return losses
    .flatMap((loss) => loss.claims)
    .filter((claim): claim is Extract<Claim, { kind: Kind }> => claim.kind === kind);
}

/** A claim on one line: `test test/a.test.ts (unit)`. */
export function describeClaim(claim: Claim): string {
  switch (claim.kind) {
    case 'test': {
      const title = claim.case === undefined ? '' : ` "${claim.case}"`;
      const on = claim.on ? ` on ${claim.on.join(', ')}` : '';
      return `test ${claim.test}${title} (${claim.project}${on})`;
    }
    case 'file':
      return `file ${claim.file}`;
    case 'symbol':
      return `symbol ${claim.symbol} in ${claim.file}`;
    case 'commit':
      return `commit ${claim.commit}`;
    case 'light':
      return `light ${claim.light} (${claim.project})`;
  }
}

/** The projects whose evidence some losses rest on. */
export function projectsOf(losses: readonly { claims: Claim[] }[]): Set<string> {
  return new Set(
    losses.flatMap(({ claims }) =>
      claims.flatMap((claim) => ('project' in claim ? claim.project : [])),
    ),
  );
}
