import type { Node } from 'oxc-parser';
import { unwrapped } from '../../repo/script.js';
import type { Binding, References } from './bindings.js';
import { apiOf, rootOf } from './calls.js';

// The code under test is never read, so a call's name is all that says what it does.
const COMMANDS =
  /^(add|advance|append|approve|bypass|cancel|charge|cleanup|clear|click|close|commit|configure|consume|decrement|dedupe|delete|deposit|dequeue|destroy|disable|dispatch|drain|drop|emit|empty|enable|enqueue|erase|evict|expire|flush|goto|grant|increment|insert|invalidate|lock|login|logout|mark|next|patch|pop|post|prune|purge|push|put|refresh|register|release|reload|remove|reset|restore|revoke|rollback|save|seed|send|set|shift|stop|submit|take|tick|toggle|truncate|undo|unlock|update|upsert|wipe|withdraw|write)([A-Z_]|$)/;
const QUESTIONS =
  /^(all|can|count|exists|find|get|has|headers|includes|is|json|list|locator|query|read|size|status|text|title|to|url)([A-Z_]|$)|.(Of|For|Count|Exists)$/;

/** `cart.count()`, as `apiOf` names it. */
export function isQuestion(api: string): boolean {
  return QUESTIONS.test(nameIn(api));
}

/** What calls such as `cart.clear()`, `reset(cart)` and `await purge('all')` are likely to change. */
export function commandedBy(nodes: Node[], references: References): Binding[] {
  const waits = nodes.some(({ type }) => type === 'AwaitExpression');
  return nodes.flatMap((call) => {
    if (call.type !== 'CallExpression') return [];
    if (!COMMANDS.test(nameIn(apiOf(call.callee, references)))) return [];
    const passed = call.arguments
      .flatMap((argument) => rootOf(argument, references) ?? [])
      .filter(({ kind }) => kind === 'variable' || kind === 'parameter');
    // `add(1, 2)` only computes.
    const computes =
      unwrapped(call.callee).type === 'Identifier' && call.arguments.length > 0 && !waits;
    return computes ? passed : (rootOf(call, references) ?? []);
  });
}

function nameIn(api: string): string {
  return api.slice(api.lastIndexOf('.') + 1);
}
