import type { CallExpression, Node } from 'oxc-parser';
import { unwrapped } from '../../repo/script.js';
import type { Binding, References } from './bindings.js';
import { apiOf, REACHES_INTO, rootOf } from './calls.js';
import { stringOf } from './shape.js';

/** Something that a statement visibly does to the code around it. */
export type Effect =
  /** It changes or stubs a value. Without a target, it is the clock, a global or the like. */
  | { does: 'write' | 'stub'; target?: Binding }
  | { does: 'mock'; module?: string }
  /** It changes how the runner or its matchers behave. */
  | { does: 'reconfigure' }
  | { does: 'skip' }
  | { does: 'retry' }
  | { does: 'restore' };

const MOCKS = /(^|\.)((vi|jest)\.(mock|doMock|setMock|unstable_mockModule)|mock\.module)$/;
const RECONFIGURES =
  /^(expect\.(extend|setState|addEqualityTesters|addSnapshotSerializer)|(vi|jest)\.setConfig|chai\.use|process\.(exit|on|once)|eval)$/;
const STUBS_GLOBALLY = /\.(stubGlobal|stubEnv|useFakeTimers|setSystemTime|timers\.enable)$/;
const STUBS = /\.(mock(Return|Resolved|Rejected|Implementation)\w*|withImplementation|route)$/;
/** Runners undo what is stubbed through a case's own context. */
const RESTORES =
  /(\.(mockRestore|(restore|reset|clear|unstub)All\w*|restore|useRealTimers)|\w\.mock\.\w+)$/;
const MUTATES =
  /^[^()]*\.(push|pop|shift|unshift|splice|sort|reverse|fill|set|delete|clear|reset|mockClear|mockReset)$/;
const ASSERTERS = /^((globalThis|global|window)\.)?(expect|assert|test|it)\b/;

export function effectsOf(nodes: Node[], references: References): Effect[] {
  return nodes.flatMap((node) => {
    if (node.type === 'CallExpression') return effectsOfCall(node, references);
    const target = writtenBy(node);
    if (!target) return [];
    if (ASSERTERS.test(apiOf(target, references))) return [{ does: 'reconfigure' }];
    return [{ does: 'write', target: rootOf(target, references) }];
  });
}

function writtenBy(node: Node): Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  const isDelete = node.type === 'UnaryExpression' && node.operator === 'delete';
  return isDelete || node.type === 'UpdateExpression' ? node.argument : undefined;
}

function effectsOfCall(call: CallExpression, references: References): Effect[] {
  const api = apiOf(call.callee, references);
  const target = rootOf(call, references);
  if (MOCKS.test(api)) return [{ does: 'mock', module: moduleIn(call.arguments[0]) }];
  if (RECONFIGURES.test(api)) return [{ does: 'reconfigure' }];
  if (/^(\w+\.retryTimes|this\.retries)$/.test(api)) return [{ does: 'retry' }];
  const isRunners = target?.kind === 'parameter' || /^(this|test|it|t|ctx|context)\./.test(api);
  if (isRunners && /^(\w+\.(info\(\)\.)?)?(skip|fixme|todo|fail)$/.test(api))
    return [{ does: 'skip' }];
  if (STUBS_GLOBALLY.test(api)) return [{ does: 'stub' }];

  const effects: Effect[] = RESTORES.test(api) ? [{ does: 'restore' }] : [];
  // A new `vi.fn()` stands in for nothing yet, and a bare spy calls through.
  const isFresh = /^\w+\.fn\(\)/.test(api);
  const replaces = REACHES_INTO.test(api) && !/(spyOn|mocked)$/.test(api);
  if ((STUBS.test(api) && !isFresh) || (replaces && target)) effects.push({ does: 'stub', target });
  else if (MUTATES.test(api) && target) effects.push({ does: 'write', target });
  return effects;
}

function moduleIn(argument: Node | undefined): string | undefined {
  const node = argument && unwrapped(argument);
  return stringOf(node?.type === 'ImportExpression' ? node.source : node);
}
