import type { Node } from 'oxc-parser';
import { type Declaration, declarationsIn } from '../../repo/declared-cases.js';
import { childrenOf, type Script, unwrapped } from '../../repo/script.js';
import { type Assertion, assertionIn, isBareExpression } from './assertion.js';
import { type Binding, isFunction, requiredModule, resolveReferences } from './bindings.js';
import { apiOf, evaluated } from './calls.js';
import { effectsOf } from './effects.js';
import { settingsOf } from './settings.js';
import { hasMeaning, keywordOf, type Shape, shapeOf } from './shape.js';
import { type Step, subtreeOf } from './step.js';
import { tablesIn } from './tables.js';
import { commandedBy } from './verbs.js';

/** A test file in its normal form: a tree of steps. */
export interface Outline {
  text: string;
  /** The file itself, as a suite without a declaration. */
  root: Step;
  /** In source order. */
  steps: Step[];
  tableNames: Set<string>;
}

const BLOCKS = /^(body|consequent|alternate|block|finalizer)$/;
const NO_SHAPE: Shape = { text: '', bindings: [], nodes: [] };

export function outlineOf(script: Script, approved?: Outline): Outline {
  const { program } = script;
  const declarations = declarationsIn(script);
  const declaredBy = new Map<Node, Declaration>(declarations.map((it) => [it.call, it]));
  const references = resolveReferences(program, declarations);
  const { tables, tableNames } = tablesIn(program, declarations, references, approved?.tableNames);

  const open = (role: Step['role'], node: Node, parent?: Step, block = ''): Step => {
    const empty = {
      children: [],
      mentions: [],
      declares: [],
      calls: [],
      effects: [],
      commands: [],
    };
    const step: Step = { role, node, shape: { ...NO_SHAPE, text: role }, parent, block, ...empty };
    parent?.children.push(step);
    return step;
  };

  const bindingsOf = (nodes: Node[]): Binding[] =>
    nodes.flatMap((node) => references.get(node)?.binding ?? []);

  const close = (step: Step, shape: Shape): void => {
    step.shape = shape;
    step.mentions = [...new Set([...shape.bindings, ...bindingsOf(shape.nodes)])];
    step.effects = effectsOf(shape.nodes, references);
    step.commands = commandedBy(shape.nodes, references);
    step.calls = shape.nodes.flatMap((node) => {
      if (node.type === 'CallExpression') return apiOf(node.callee, references);
      if (node.type === 'NewExpression') return `new ${apiOf(node.callee, references)}`;
      return /^(TaggedTemplate|Import)Expression$/.test(node.type) ? '?' : [];
    });
  };

  /** Shapes `nodes` as `step`, making steps of the blocks, cases and rows inside them. */
  const fill = (step: Step, prefix: string, nodes: Node[]): void => {
    let count = 0;
    const detach = (node: Node, parent: Node, field: string): boolean => {
      const inner = unwrapped(node);
      const holdsStatements = isFunction(parent) || /(Statement|Clause|Case)$/.test(parent.type);
      const isBlock = holdsStatements && BLOCKS.test(field);
      if (!isBlock && !declaredBy.has(inner) && !tables.has(inner)) return false;
      const block = `${field} ${count++}`;
      if (isBlock || declaredBy.has(inner)) addBlock(node, step, block, isFunction(parent));
      else addRows(inner, step, block);
      return true;
    };
    const shape = shapeOf(nodes, { references, detach });
    close(step, { ...shape, text: prefix + shape.text });
  };

  const addRows = (table: Node, parent: Step, block: string): void => {
    for (const row of childrenOf(table)) {
      close(open('row', row, parent, block), shapeOf([row], { references }));
    }
  };

  const addDeclaration = (declaration: Declaration, parent: Step, block: string): void => {
    const step = open(declaration.kind, declaration.call, parent, block);
    step.declaration = declaration;
    for (const { name, detail = '', nodes } of settingsOf(declaration, references)) {
      const [first] = nodes;
      if (first && tables.has(unwrapped(first))) {
        addRows(unwrapped(first), step, 'table');
        continue;
      }
      const setting = open(name === 'row' ? 'row' : 'setting', first ?? step.node, step, 'head');
      setting.setting = name;
      fill(setting, `${name} ${detail} `, nodes);
    }
    if (declaration.body?.body) addBlock(declaration.body.body, step, 'body', true);
  };

  const addBlock = (node: Node, parent: Step, block: string, isBody: boolean): void => {
    const isList = node.type === 'BlockStatement' || node.type === 'Program';
    const statements = (isList ? node.body : [node]).filter(hasMeaning);
    for (const statement of statements) {
      add(statement, parent, block, isBody && statement === statements.at(-1));
    }
  };

  const add = (node: Node, parent: Step, block: string, endsFunction: boolean): void => {
    if (node.type === 'ImportDeclaration' && node.specifiers.length > 0) return;
    if (node.type === 'ExportNamedDeclaration') {
      if (node.declaration) addBlock(node.declaration, parent, block, false);
      return;
    }
    if (node.type === 'VariableDeclaration') {
      for (const declarator of node.declarations) {
        const declares = shapeOf([declarator.id], { references }).bindings;
        // Like an import, it has become a label on the names that it declares.
        if (declares.length === 0 && requiredModule(declarator.init)) continue;
        const step = open('declaration', declarator, parent, block);
        step.declares = declares;
        fill(step, `${keywordOf(node.kind)} `, [declarator]);
      }
      return;
    }

    const { value, awaits, returns } = evaluated(node);
    const leavesEarly = returns && !endsFunction;
    const declaration = leavesEarly ? undefined : declaredBy.get(value);
    const assertion = leavesEarly ? undefined : assertionIn(node, references);
    if (declaration) addDeclaration(declaration, parent, block);
    else if (assertion) {
      const step = open('assertion', node, parent, block);
      step.assertion = assertion;
      close(step, assertionShape(assertion));
      // `expect.any(…)` and its kin do nothing to the code under test.
      step.calls = step.calls.filter((call) => !call.startsWith('expect.'));
    } else if (node.type.endsWith('Declaration') && 'id' in node && node.id) {
      const step = open('declaration', node, parent, block);
      step.declares = bindingsOf([node.id]);
      fill(step, 'let ', [asVariable(node)]);
    } else {
      const step = open('statement', node, parent, block);
      step.awaits = awaits;
      step.returns = returns || isBareExpression(node);
      fill(step, `${step.returns ? 'return ' : ''}${awaits ? 'await ' : ''}`, [value]);
    }
  };

  const root = open('suite', program);
  addBlock(program, root, '', false);
  return { text: script.text, root, steps: subtreeOf(root), tableNames };
}

/** `function f() {}` has the shape of `const f = () => {}`. */
function asVariable(node: Node): Node {
  if (node.type !== 'FunctionDeclaration' || !node.id) return node;
  const { id, start, end } = node;
  return { type: 'VariableDeclarator', id, init: { ...node, id: null }, start, end };
}

function assertionShape({ opener, subject, expected, ...words }: Assertion): Shape {
  const parts = [opener, subject, expected];
  return {
    text: `${JSON.stringify(words)} ${parts.map(({ text }) => `(${text})`).join('')}`,
    bindings: parts.flatMap(({ bindings }) => bindings),
    nodes: parts.flatMap(({ nodes }) => nodes),
  };
}
