import type { Status } from './types.js';
import type { Attributes } from './xml.js';

const WORST_FIRST: Status[] = [
  'failed',
  'unknown',
  'flaky',
  'expected-failure',
  'skipped',
  'passed',
];

const BY_CHILD = new Map<string, Status>([
  ['failure', 'failed'],
  ['error', 'failed'],
  ['flakyFailure', 'flaky'],
  ['flakyError', 'flaky'],
  ['rerunFailure', 'flaky'],
  ['rerunError', 'flaky'],
  ['rerun', 'flaky'],
  ['skipped', 'skipped'],
  ['properties', 'passed'],
  ['system-out', 'passed'],
  ['system-err', 'passed'],
  ['attachments', 'passed'],
]);

export function worseOf(one: Status, other: Status): Status {
  return WORST_FIRST.indexOf(other) < WORST_FIRST.indexOf(one) ? other : one;
}

/** What an element directly inside a testcase says. One that we do not know is no pass. */
export function statusOfChild(name: string, attributes: () => Attributes): Status {
  if (name === 'skipped' && attributes().type === 'pytest.xfail') return 'expected-failure';
  return BY_CHILD.get(name) ?? 'unknown';
}

/** GoogleTest, CTest and node:test also say it in attributes of the testcase. */
export function statusOfAttributes({ status, result, failure }: Attributes): Status {
  if (failure !== undefined) return 'failed';
  return status || result ? worseOf(statusOfWord(status), statusOfWord(result)) : 'passed';
}

function statusOfWord(word = ''): Status {
  if (/^(|run|completed|pass(ed)?|success(ful)?|ok)$/i.test(word)) return 'passed';
  if (/^(notrun|skip(ped)?|disabled|suppressed|ignored|pending)$/i.test(word)) return 'skipped';
  return /^(fail|error)/i.test(word) ? 'failed' : 'unknown';
}
