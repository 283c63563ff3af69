import type { Node } from 'oxc-parser';
import { keyName } from './script.js';
import type { Link } from './test-functions.js';

/** What changes whether, or how, a suite or case runs: one word for every runner's spelling. */
export type Modifier =
  | 'skip'
  | 'only'
  | 'todo'
  /** It is expected to fail. */
  | 'fails'
  /** `skipIf`, `runIf`, or a skip with a computed condition. */
  | 'skipIf'
  | 'failsIf'
  | 'retry'
  /** It is declared once for each row of a table. */
  | 'each'
  /** It is declared inside an `if` or the like. */
  | 'conditional'
  | 'looped'
  /** It is declared in a function or callback, which may be called any number of times. */
  | 'indirect';

/** Both as properties (`test.skip`) and as options (`{ skip: true }`). */
const SPELLINGS = new Map<string, Modifier>(
  Object.entries({
    skip: 'skip',
    fixme: 'skip',
    only: 'only',
    todo: 'todo',
    fail: 'fails',
    fails: 'fails',
    failing: 'fails',
    expectFailure: 'fails',
    skipIf: 'skipIf',
    runIf: 'skipIf',
    if: 'skipIf',
    todoIf: 'skipIf',
    failingIf: 'failsIf',
    retry: 'retry',
    retries: 'retry',
    each: 'each',
    for: 'each',
  } as const),
);

export const MODIFIER_WORDS = [...SPELLINGS.keys()];

const WHEN_COMPUTED: Partial<Record<Modifier, Modifier>> = {
  skip: 'skipIf',
  todo: 'skipIf',
  fails: 'failsIf',
};

export function modifiersOf(chain: Link[], args: Node[]): Modifier[] {
  const modifiers = chain.flatMap(({ name }) => SPELLINGS.get(name) ?? []);
  for (const arg of args) {
    if (arg.type === 'ObjectExpression') modifiers.push(...arg.properties.flatMap(fromOption));
  }
  // A title and nothing else.
  if (args.length === 1 && args[0]?.type === 'Literal') modifiers.push('todo');
  return modifiers;
}

function fromOption(option: Node): Modifier[] {
  if (option.type !== 'Property') return [];
  const modifier = SPELLINGS.get(keyName(option.key, option.computed) ?? '');
  if (!modifier) return [];
  if (option.value.type === 'Literal') return option.value.value ? [modifier] : [];
  return [WHEN_COMPUTED[modifier] ?? modifier];
}
