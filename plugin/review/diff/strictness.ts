import type { Assertion } from '../outline/assertion.js';

/** For each matcher, those that fail whenever it does, given the same expected value. */
const STRICTER = new Map(
  Object.entries({
    toMatchObject: ['toEqual', 'toStrictEqual'],
    toEqual: ['toStrictEqual', 'toBe'],
    toBeGreaterThanOrEqual: ['toBeGreaterThan'],
    toBeLessThanOrEqual: ['toBeLessThan'],
    toHaveBeenCalledWith: ['toHaveBeenLastCalledWith', 'toHaveBeenCalledExactlyOnceWith'],
    equal: ['strictEqual'],
    deepEqual: ['deepStrictEqual'],
  }),
);

const EXACT = /^(toBe|toEqual|toStrictEqual|strictEqual|deepStrictEqual)$/;

/** True when `after` fails whenever `before` would, about the same subject. */
export function implies(after: Assertion, before: Assertion): boolean {
  const isAlike =
    after.opener.text === before.opener.text &&
    after.subject.text === before.subject.text &&
    after.manner === before.manner &&
    after.negated === before.negated &&
    (after.awaited || !before.awaited);
  if (!isAlike || !after.matcher) return false;
  const hasSameValue = after.expected.text === before.expected.text;
  if (hasSameValue && after.matcher === before.matcher) return true;
  // Under `not`, the stricter matcher passes more.
  if (before.negated) return false;
  if (hasSameValue) return isStricter(after.matcher, before.matcher) || spellsOut(after, before);
  if (before.matcher === 'assertions' && after.matcher === 'assertions') {
    return Number(after.expected.text) > Number(before.expected.text);
  }
  return spellsOut(after, before);
}

function isStricter(matcher: string, than = ''): boolean {
  return STRICTER.get(than)?.includes(matcher) ?? false;
}

/** `toBeTruthy()` to `toBe(true)`, `toThrow()` to `toThrow(RangeError)`, and the like. */
function spellsOut({ matcher = '', expected }: Assertion, before: Assertion): boolean {
  if (before.expected.text !== '') return false;
  const [value] = expected.nodes;
  const isStructure = value?.type === 'ObjectExpression' || value?.type === 'ArrayExpression';
  const isExact = EXACT.test(matcher) && (isStructure || value?.type === 'Literal');
  const isTruthy = value?.type !== 'Literal' || Boolean(value.value);
  switch (before.matcher) {
    case 'toBeDefined':
      return isExact;
    case 'toBeTruthy':
    case 'ok':
      return isExact && isTruthy;
    case 'toBeFalsy':
      return isExact && !isTruthy;
    case 'toThrow':
    case 'throws':
    case 'rejects':
      return matcher === before.matcher;
    case 'toHaveBeenCalled':
      return matcher === 'toHaveBeenCalledTimes'
        ? Number(expected.text) > 0
        : /^toHaveBeen\w*Called(With|Once|ExactlyOnceWith)$/.test(matcher);
    default:
      return false;
  }
}
