import type { Judgement } from '../judgement.js';
import { didYouMean } from '../words.js';

export function noReport(project: string, supplied: Iterable<string>): Judgement {
  const others = [...supplied].filter((name) => name !== project);
  return {
    verdict: 'NO-REPORT',
    detail: `no report was supplied for the "${project}" project`,
    remedy: `Supply one with "--report ${project}=<file>", or under "${project}" in the "reports" option.${didYouMean(project, others)}`,
  };
}
