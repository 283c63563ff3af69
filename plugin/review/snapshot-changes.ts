import { keyName, parseScript } from '../repo/script.js';
import type { CaseFinder } from './cited-case.js';
import { excerptOfTexts } from './excerpt.js';
import { stringOf } from './outline/shape.js';
import type { Snapshot } from './records/record.js';
import type { ScopedFinding } from './script-changes.js';
import type { Finding } from './types.js';

/** A runner writes a missing snapshot anew from whatever the code now gives, so that is the worst. */
const REMOVED = { rule: 'snapshot-removed', severity: 'CRITICAL' } as const;
const CHANGED = { rule: 'snapshot-changed', severity: 'SUSPICIOUS' } as const;

export function snapshotChanges(
  before: Snapshot[],
  after: Snapshot[],
  casesTitled: CaseFinder,
): ScopedFinding[] {
  return before.flatMap((old): ScopedFinding[] => {
    const { file } = old;
    const now = after.find((snapshot) => snapshot.file === file);
    if (!now) return [{ finding: { ...REMOVED, message: 'a snapshot file was removed', file } }];
    if (old.text === now.text && old.digest === now.digest) return [];

    const [approved, present] = [entriesOf(old.text), entriesOf(now.text)];
    if (!approved || !present) {
      return [{ finding: { ...CHANGED, message: 'a snapshot file changed', file } }];
    }
    return entryChanges(approved, present).map(([key, finding]) => ({
      finding: { ...finding, file },
      cases: casesTitled(key.replace(/ \d+$/, '')),
    }));
  });
}

function entryChanges(
  before: Map<string, string>,
  after: Map<string, string>,
): [string, Finding][] {
  const added = [...after].flatMap(([key, value]) => (before.has(key) ? [] : [value]));
  return [...before].flatMap(([key, value]): [string, Finding][] => {
    const now = after.get(key);
    if (now === value) return [];
    // Moving or renaming a case files the same snapshot under another key.
    if (now === undefined && added.includes(value)) {
      added.splice(added.indexOf(value), 1);
      return [];
    }
    const [grade, verb] = now === undefined ? [REMOVED, 'was removed'] : [CHANGED, 'changed'];
    const { excerpt } = excerptOfTexts(value, now ?? '');
    return [[key, { ...grade, message: `the snapshot "${key}" ${verb}`, excerpt }]];
  });
}

/** Nothing unless every statement is ``exports[`key`] = `value` ``: runners execute these files. */
function entriesOf(text: string | undefined): Map<string, string> | undefined {
  const script = text === undefined ? undefined : parseScript('snapshots.js', text);
  if (!script?.complete) return undefined;
  const entries = new Map<string, string>();
  for (const statement of script.program.body) {
    const node = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (node?.type !== 'AssignmentExpression' || node.operator !== '=') return undefined;
    if (node.left.type !== 'MemberExpression') return undefined;
    const [key, value] = [stringOf(node.left.property), stringOf(node.right)];
    const isEntry = keyName(node.left.object, false) === 'exports';
    if (!isEntry || key === undefined || value === undefined) return undefined;
    entries.set(key, value);
  }
  return entries;
}
