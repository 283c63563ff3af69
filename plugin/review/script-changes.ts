import { hasModifier } from '../repo/declared-cases.js';
import { commentRanges, parseScript } from '../repo/script.js';
import { align } from './diff/align.js';
import type { Edit, TestFile } from './diff/edit.js';
import { leakFinder } from './diff/leaks.js';
import { ownTitle, pairCases } from './diff/pair-cases.js';
import { lineAt, linesOf } from './excerpt.js';
import { type Outline, outlineOf } from './outline/outline.js';
import { ancestorsOf, type Step } from './outline/step.js';
import { tracerOf } from './outline/trace.js';
import { ruleFor } from './rules/index.js';
import type { Finding } from './types.js';

export interface ScopedFinding {
  finding: Finding;
  /** The approved cases that it touches, by their place in the file. Absent means all of them. */
  cases?: number[];
}

type Grade = Pick<Finding, 'rule' | 'severity' | 'message'>;
type Graded = Grade & { before?: Step; after?: Step };

/** Nothing when either version cannot be read. */
export function scriptChanges(
  path: string,
  approvedText: string,
  text: string,
  cited: string[],
): ScopedFinding[] | undefined {
  try {
    const [before, after] = [parseScript(path, approvedText), parseScript(path, text)];
    if (!before.complete || !after.complete) return undefined;
    const comments = (commentRanges(path, text) ?? []).map(({ start, end }) =>
      text.slice(start, end),
    );
    const file = { path, cited, approvedText, comments: comments.join('') };
    const approved = outlineOf(before);
    return outlineChanges(approved, outlineOf(after, approved), file);
  } catch (error) {
    // Nested more deeply than the stack allows.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function outlineChanges(before: Outline, after: Outline, file: TestFile): ScopedFinding[] {
  const [traceBefore, traceAfter] = [tracerOf(before), tracerOf(after)];
  const leaksInto = leakFinder(before, after);
  const focus = newFocus(before, after);

  const gradeCase = (old: Step, now: Step | undefined): Graded[] => {
    const title = `"${ownTitle(old)}"`;
    if (!now) {
      const message = `the ${old.role} ${title} was deleted`;
      return [{ rule: 'case-deleted', severity: 'CRITICAL', message, before: old }];
    }
    const { edits, around } = align(traceBefore(old), traceAfter(now), file);
    const leaks = leaksInto(now, around.trace).map(
      (step): Edit => ({ kind: 'leaked', after: step, around }),
    );
    const graded = gradeEdits([...edits, ...leaks], old, now);
    if (ownTitle(old) !== ownTitle(now)) {
      const message = `the ${old.role} ${title} was renamed`;
      graded.push({ rule: 'case-renamed', severity: 'LOW', message, before: old, after: now });
    }
    if (focus && !hasModifier(now.declaration, 'only')) graded.push(focus);
    return graded;
  };

  // What many cases share, such as a hook, gives one finding that touches them all.
  const found = new Map<string, Required<ScopedFinding>>();
  const note = ({ before: old, after: now, ...grade }: Graded, cases: number[]): void => {
    const key = [grade.rule, grade.message, (now ?? old)?.node.start].join();
    const entry = found.get(key) ?? {
      finding: {
        ...grade,
        file: file.path,
        line: now && lineAt(after.text, now.node.start),
        excerpt: {
          before: old ? linesOf(before.text, old.node) : '',
          after: now ? linesOf(after.text, now.node) : '',
        },
      },
      cases: [],
    };
    found.set(key, entry);
    entry.cases.push(...cases);
  };

  // The pairs start with the cases, in the order in which they are declared.
  for (const [index, [old, now]] of [...pairCases(before, after)].entries()) {
    for (const graded of gradeCase(old, now)) note(graded, old.role === 'case' ? [index] : []);
  }
  if (focus) note(focus, []);
  return [...found.values()];
}

function gradeEdits(edits: Edit[], old: Step, now: Step): Graded[] {
  const added = new Set(edits.flatMap((edit) => (edit.kind === 'added' ? edit.after : [])));
  const removed = new Set(edits.flatMap((edit) => (edit.kind === 'removed' ? edit.before : [])));
  // A new block is graded as a whole. So is a removed one, except for the assertions that it held.
  const isPart = ({ kind, before, after }: Edit): boolean =>
    (kind === 'added' && !!after.parent && added.has(after.parent)) ||
    (kind === 'removed' && !before.assertion && ancestorsOf(before).some((it) => removed.has(it)));

  const graded = edits
    .filter((edit) => !isPart(edit))
    .map((edit): Graded => {
      const { id, severity, message } = ruleFor(edit);
      const { before, after } = edit;
      const holders = ancestorsOf(after ?? before);
      const isInCase = old.role === 'case' && (holders.includes(old) || holders.includes(now));
      const where = isInCase ? ` in "${ownTitle(old)}"` : '';
      return { rule: id, severity, message: `${message}${where}`, before, after };
    });
  return graded.filter(({ severity }) => severity !== 'SAFE');
}

/** In some runners an `only` silences other files too, so it counts even where it silences no case. */
function newFocus(before: Outline, after: Outline): Graded | undefined {
  const focused = ({ steps }: Outline): Step[] =>
    steps.filter(({ declaration }) => declaration?.modifiers.has('only'));
  const titles = (outline: Outline): string => focused(outline).map(ownTitle).join('\n');
  const [step] = titles(before) === titles(after) ? [] : focused(after);
  const message = 'an "only" keeps other cases from running';
  return step && { rule: 'focused-away', severity: 'CRITICAL', message, after: step };
}
