// Every published object is built here from named fields, so a new field is private by default.
import type { CaseResult, ProjectSummary, Run } from '../evidence/types.js';
import type { Reason } from '../judgement.js';
import { pathOf } from '../ledger/claims.js';
import type { Claim } from '../ledger/types.js';
import type { DefectProof } from '../proof/types.js';
import type { Decision, Finding, Standing } from '../review/types.js';
import type { ClaimResult, LossResult } from '../verdict/types.js';
import { lampOf } from './lamp.js';
import type { Policy } from './policy.js';
import type { Scrubber } from './scrub.js';
import type { PublishedClaim, PublishedLoss } from './types.js';

const EMAIL_DOMAIN = /(?<=[^\s@<(])@[^\s@>)]+/g;
const BRACKETED_EMAIL = /(?<=\S) ?[<(][^\s@<(]+@[^\s@>)]+[>)]/g;

export function redactLoss(result: LossResult, policy: Policy): Omit<PublishedLoss, 'rank'> {
  const { loss, title, line, verdict, cause, passes, remedy, accepted, proof, review } = result;
  const { words } = policy.scrub;
  return {
    loss,
    title,
    line,
    verdict,
    cause,
    passes,
    lamp: lampOf(result),
    headline: words(result.headline),
    remedy: remedy && words(remedy),
    claims: result.claims.map((claim) => redactClaimResult(claim, result, policy)),
    accepted: accepted && {
      until: accepted.until,
      reason: words(accepted.reason),
      verdicts: accepted.verdicts,
      holds: accepted.holds,
    },
    proof: proof && {
      status: proof.status,
      defects: proof.defects.map((defect) => redactDefect(defect, policy)),
    },
    review: review && redactStanding(review, policy),
  };
}

export function redactProject(project: ProjectSummary, { scrub }: Policy): ProjectSummary {
  const { name, reports, formats, passed, failed, skipped, unreadable, run, problem } = project;
  return {
    name,
    reports,
    formats,
    passed,
    failed,
    skipped,
    unreadable,
    run: run && redactRun(run, scrub),
    problem: problem && redactReason(problem, scrub),
  };
}

function redactClaimResult(result: ClaimResult, loss: LossResult, policy: Policy): PublishedClaim {
  const { claim, verdict, cases, run, review } = result;
  const path = pathOf(claim);
  const shown = cases && policy.chooseCases(cases, loss);
  return {
    claim: redactClaim(claim, policy.scrub),
    verdict,
    ...redactReason(result, policy.scrub),
    href: path === undefined ? undefined : policy.linkTo(path),
    cases: shown?.map((one) => redactCase(one, policy)),
    casesLeftOut: (cases?.length ?? 0) - (shown?.length ?? 0) || undefined,
    run: run && redactRun(run, policy.scrub),
    message: redactMessage(result.message, policy),
    review: review && redactStanding(review, policy),
  };
}

function redactClaim(claim: Claim, scrub: Scrubber): Claim {
  const { kind, line } = claim;
  switch (kind) {
    case 'test': {
      const { project, on } = claim;
      const title = claim.case && scrub.words(claim.case);
      return { kind, test: scrub.path(claim.test), project, case: title, on, line };
    }
    case 'file':
      return { kind, file: scrub.path(claim.file), line };
    case 'symbol':
      return { kind, symbol: claim.symbol, file: scrub.path(claim.file), line };
    case 'commit':
      return { kind, commit: claim.commit, line };
    case 'light':
      return { kind, light: claim.light, project: claim.project, line };
  }
}

function redactCase(result: CaseResult, policy: Policy): CaseResult {
  const { title, status, durationMs, on, message } = result;
  return {
    title: policy.scrub.words(title),
    status,
    durationMs,
    on: on && policy.scrub.words(on),
    message: redactMessage(message, policy),
  };
}

function redactRun({ startedAt, commit, provenance }: Run, scrub: Scrubber): Run {
  return {
    startedAt,
    commit,
    provenance: provenance && {
      workflow: provenance.workflow,
      runId: provenance.runId,
      runUrl: scrub.words(provenance.runUrl),
      commit: provenance.commit,
      startedAt: provenance.startedAt,
    },
  };
}

function redactReason({ detail, remedy }: Reason, scrub: Scrubber): Reason {
  return { detail: scrub.words(detail), remedy: remedy && scrub.words(remedy) };
}

function redactDefect(defect: DefectProof, policy: Policy): DefectProof {
  const { source, status, recordedAt, commit, file, caughtBy } = defect;
  const { scrub } = policy;
  return {
    name: scrub.words(defect.name),
    source,
    status,
    detail: scrub.words(defect.detail),
    file: file && scrub.path(file),
    excerpt: redactExcerpt(defect.excerpt, policy),
    caughtBy: caughtBy && scrub.words(caughtBy),
    recordedAt,
    commit,
  };
}

function redactStanding({ approved, findings }: Standing, policy: Policy): Standing {
  return {
    approved: approved && redactDecision(approved, policy.scrub),
    findings: findings.map((finding) => redactFinding(finding, policy)),
  };
}

function redactFinding(finding: Finding, policy: Policy): Finding {
  const { rule, severity, file, line, rejected } = finding;
  return {
    rule,
    severity,
    message: policy.scrub.words(finding.message),
    file: file && policy.scrub.path(file),
    line,
    excerpt: redactExcerpt(finding.excerpt, policy),
    rejected: rejected && redactDecision(rejected, policy.scrub),
  };
}

function redactDecision({ by, at, reason, signed }: Decision, scrub: Scrubber): Decision {
  const name = by.replace(BRACKETED_EMAIL, '').replace(EMAIL_DOMAIN, '');
  return { by: scrub.words(name), at, reason: scrub.words(reason), signed };
}

function redactMessage(message: string | undefined, policy: Policy): string | undefined {
  return policy.failureMessages && message ? policy.scrub.output(message) : undefined;
}

function redactExcerpt(excerpt: Finding['excerpt'], policy: Policy): Finding['excerpt'] {
  if (!policy.sourceExcerpts || !excerpt) return undefined;
  return { before: policy.scrub.output(excerpt.before), after: policy.scrub.output(excerpt.after) };
}
