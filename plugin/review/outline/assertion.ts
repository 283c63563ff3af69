import type { Node } from 'oxc-parser';
import { childrenOf, keyName, unwrapped } from '../../repo/script.js';
import type { References } from './bindings.js';
import { apiOf, evaluated } from './calls.js';
import { type Shape, shapeOf, stringOf } from './shape.js';

/** `expect(subject).not.matcher(expected)` or `assert.matcher(subject, expected)`. */
export interface Assertion {
  /** The `expect` or `assert` that it starts from. */
  opener: Shape;
  subject: Shape;
  /** Absent when nothing is called on `expect(…)`. */
  matcher?: string;
  expected: Shape;
  negated: boolean;
  /** The other words on the way to the matcher: `resolves`, `rejects`, `to.have`. */
  manner: string;
  awaited: boolean;
}

interface Parts {
  opener: Node;
  subject: Node[];
  words: string[];
  expected: Node[];
  isFinished: boolean;
}

/** Not SuperTest's `request(app).get('/').expect(200, 'text')`, where every argument counts. */
const EXPECT = /^([\w$]+\.)*expect(\.(soft|poll|element))?$/;
const COUNTS = /^expect\.(assertions|hasAssertions|unreachable|fail)$/;
const ASSERT = /(?:^|\.)assert(?:\.strict)?(?:\.(\w+))?$/;
/** Playwright's and Testing Library's matchers are not here: some of them must be awaited. */
const SYNCHRONOUS =
  /^(to(Be|Equal|StrictEqual|Match(Object)?|Match(Inline)?Snapshot|Contain(Equal)?|Throw\w*|Have(Length|Property|Been\w+)|Be(Truthy|Falsy|Null|NaN|Defined|Undefined|CloseTo|InstanceOf|(Greater|Less)Than\w*))|ok|throws|match|\w*[eE]qual)$/;

export function assertionIn(statement: Node, references: References): Assertion | undefined {
  const { value, awaits, returns } = evaluated(statement);
  const parts = assertParts(value, references) ?? expectParts(value, references);
  if (!parts) return undefined;

  const words = parts.words.filter((word) => word !== 'not');
  const matcher = parts.isFinished ? unaliased(words.pop()) : undefined;
  const opener = shapeOf([parts.opener], { references });
  const isSynchronous =
    SYNCHRONOUS.test(matcher ?? '') && words.length === 0 && !opener.text.includes('"poll"');
  const expected = matcher?.endsWith('InlineSnapshot') ? parts.expected.map(dedented) : undefined;
  return {
    opener,
    subject: shapeOf(parts.subject, { references }),
    matcher,
    expected: shapeOf(expected ?? parts.expected, { references, sortsKeys: true }),
    negated: parts.words.filter((word) => word === 'not').length % 2 === 1,
    manner: words.join('.'),
    // Whatever wraps a function that returns the promise awaits it.
    awaited: awaits || ((returns || isBareExpression(statement)) && !isSynchronous),
  };
}

function unaliased(matcher: string | undefined): string | undefined {
  return matcher?.replace(/^toThrowError$/, 'toThrow').replace(/^toBeCalled/, 'toHaveBeenCalled');
}

/** The body of `() => x`. */
export function isBareExpression(node: Node): boolean {
  return !/(Statement|Declaration|Declarator)$/.test(node.type);
}

function expectParts(expression: Node, references: References): Parts | undefined {
  const node = unwrapped(expression);
  if (node.type === 'MemberExpression') {
    const inner = expectParts(node.object, references);
    const word = keyName(node.property, node.computed);
    if (!inner || word === undefined) return undefined;
    // Chai's `to.be.true` is finished without a call.
    return { ...inner, words: [...inner.words, word], isFinished: inner.words[0] === 'to' };
  }
  if (node.type !== 'CallExpression') return undefined;
  const api = apiOf(node.callee, references);
  if (EXPECT.test(api)) {
    const subject = withoutMessage(node.arguments, 1);
    return { opener: node.callee, subject, words: [], expected: [], isFinished: false };
  }
  const [, count] = COUNTS.exec(api) ?? [];
  if (count) {
    const expected = withoutMessage(node.arguments, 0);
    return { opener: node.callee, subject: [], words: [count], expected, isFinished: true };
  }
  const inner = expectParts(node.callee, references);
  return inner && { ...inner, expected: [...inner.expected, ...node.arguments], isFinished: true };
}

function assertParts(node: Node, references: References): Parts | undefined {
  if (node.type !== 'CallExpression') return undefined;
  const [found, matcher = 'ok'] = ASSERT.exec(apiOf(node.callee, references)) ?? [];
  if (!found) return undefined;

  const callee = unwrapped(node.callee);
  const isMethod =
    callee.type === 'MemberExpression' && keyName(callee.property, callee.computed) === matcher;
  const [, negation, rest = matcher] = /^(not|doesNot)([A-Z]\w*)$/.exec(matcher) ?? [];
  const positive = rest.replace(/^./, (first) => first.toLowerCase());
  const operands = /^(ok|throws?|rejects?)$/.test(positive) ? 1 : 2;
  const isKnown = operands === 1 || /equal$|^match$/i.test(positive);
  const args = isKnown ? withoutMessage(node.arguments, operands) : node.arguments;
  // Chai's `assert.throws(f, 'text')` checks the text, where Node's only prints it.
  const [subject, ...expected] = /^throws/.test(positive) ? node.arguments : args;
  return {
    opener: isMethod ? callee.object : callee,
    subject: subject ? [subject] : [],
    words: negation ? ['not', positive.replace(/^(throw|reject)$/, '$1s')] : [positive],
    expected,
    isFinished: true,
  };
}

/** What is printed on failure decides nothing. */
function withoutMessage(args: Node[], operands: number): Node[] {
  const last = args.length > operands ? args.at(-1) : undefined;
  const isMessage =
    last?.type === 'TemplateLiteral' ? onlyReads(last) : stringOf(last) !== undefined;
  return isMessage ? args.slice(0, -1) : args;
}

function onlyReads(node: Node): boolean {
  const isPlain = /^(Template(Literal|Element)|Literal|Identifier|MemberExpression)$/.test(
    node.type,
  );
  return isPlain && childrenOf(node).every(onlyReads);
}

/** Runners ignore an inline snapshot's indentation, and formatters change it. */
function dedented(node: Node): Node {
  const text = stringOf(node);
  if (text === undefined) return node;
  const [indentation = ''] = /^[ \t]*(?=\S)/m.exec(text) ?? [];
  const lines = text
    .split('\n')
    .map((line) => (line.startsWith(indentation) ? line.slice(indentation.length) : line));
  const value = lines
    .map((line) => (line.trim() ? line : ''))
    .join('\n')
    .trim();
  return { type: 'Literal', value, raw: null, start: node.start, end: node.end };
}
