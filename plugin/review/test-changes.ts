import { isScript } from '../repo/script.js';
import { caseFinder } from './cited-case.js';
import { excerptOfTexts } from './excerpt.js';
import type { TestContent } from './records/record.js';
import { type ScopedFinding, scriptChanges } from './script-changes.js';
import { snapshotChanges } from './snapshot-changes.js';
import type { Finding } from './types.js';

/**
 * Compares a test file with its approved version. What it returns gives the findings for a claim on
 * one case or, without a title, on the whole file. `cited` are the source files cited beside it.
 */
export function testChanges(
  file: string,
  before: TestContent,
  after: TestContent,
  cited: string[],
): (title?: string) => Finding[] {
  const cases = caseFinder(file, before.text, after.text);
  const findings = [
    ...textChanges(file, before.text, after.text, cited),
    ...snapshotChanges(before.snapshots, after.snapshots, cases),
  ];
  return (title) => {
    const claimed = title === undefined || findings.length === 0 ? undefined : cases(title);
    return findings
      .filter(({ cases }) => !claimed || !cases || cases.some((index) => claimed.includes(index)))
      .map(({ finding }) => finding);
  };
}

function textChanges(
  file: string,
  before: string,
  after: string,
  cited: string[],
): ScopedFinding[] {
  if (before === after) return [];
  const graded = isScript(file) ? scriptChanges(file, before, after, cited) : undefined;
  if (graded) return graded;

  const [old, now] = [withoutTrailingSpace(before), withoutTrailingSpace(after)];
  if (old === now) return [];
  const message = isScript(file)
    ? 'the file changed, and it or its approved version cannot be parsed'
    : 'the file changed, and only JavaScript and TypeScript can be graded';
  const finding: Finding = { rule: 'unreadable-change', severity: 'SUSPICIOUS', message, file };
  return [{ finding: { ...finding, ...excerptOfTexts(old, now) } }];
}

function withoutTrailingSpace(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}
