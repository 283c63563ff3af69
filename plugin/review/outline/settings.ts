import type { Node, TemplateLiteral } from 'oxc-parser';
import type { Declaration } from '../../repo/declared-cases.js';
import { keyName, unwrapped } from '../../repo/script.js';
import { plainPattern, type References } from './bindings.js';

/** Something written around a suite's or case's body. `row` is one row of its table. */
export interface Setting {
  name: string;
  /** What tells it from others of its name, besides `nodes`. */
  detail?: string;
  nodes: Node[];
}

/** The statements around a declaration show these better than a word does. */
const STRUCTURAL = /^(looped|indirect|only)$/;
const MODES = /^(concurrent|serial|parallel|shuffle)$/;

export function settingsOf(declaration: Declaration, references: References): Setting[] {
  const { call, chain, body, modifiers } = declaration;
  const links = chain.flatMap(({ name, args }): Setting[] => {
    const [table] = args ?? [];
    if (table?.type === 'TemplateLiteral') return templateRows(table);
    return args || MODES.test(name) ? [{ name, nodes: args ?? [] }] : [];
  });
  const options = call.arguments
    .slice(1)
    .map(unwrapped)
    .filter((argument) => argument !== body)
    .flatMap(optionsIn);
  return [
    ...[...modifiers].filter((name) => !STRUCTURAL.test(name)).map((name) => ({ name, nodes: [] })),
    ...runnerOf(call.callee, references),
    // Most runners call a generator and never run it.
    ...(body?.generator ? [{ name: 'generator', nodes: [] }] : []),
    ...links,
    ...options,
    ...(body?.params ?? []).flatMap(parameterSettings),
  ];
}

/** A `test` of the project's own, which may bring fixtures with it. */
function runnerOf(callee: Node, references: References): Setting[] {
  const node = unwrapped(callee);
  if (node.type === 'MemberExpression') return runnerOf(node.object, references);
  if (node.type === 'CallExpression') return runnerOf(node.callee, references);
  if (node.type === 'TaggedTemplateExpression') return runnerOf(node.tag, references);
  const binding = references.get(node)?.binding;
  const isStock = binding?.kind === 'global' || binding?.label?.startsWith('"test".');
  return isStock ? [] : [{ name: 'runner', nodes: [node] }];
}

function optionsIn(argument: Node): Setting[] {
  if (argument.type === 'Literal') return [{ name: 'timeout', nodes: [argument] }];
  if (argument.type !== 'ObjectExpression') return [{ name: 'argument', nodes: [argument] }];
  return argument.properties.map((option) => ({
    name: (option.type === 'Property' && keyName(option.key, option.computed)) || 'argument',
    nodes: [option],
  }));
}

/** Naming a fixture is what sets it up, so each one counts, used or not. */
function parameterSettings(parameter: Node, index: number): Setting[] {
  if (parameter.type === 'Identifier') return [];
  const fixtures = plainPattern(parameter)?.map(([key]) => ({
    name: 'fixture',
    detail: key,
    nodes: [],
  }));
  return fixtures ?? [{ name: 'parameter', detail: String(index), nodes: [parameter] }];
}

function templateRows({ quasis, expressions }: TemplateLiteral): Setting[] {
  const heading = (quasis[0]?.value.raw ?? '').replace(/\s/g, '');
  const width = heading.split('|').length;
  return Array.from({ length: Math.ceil(expressions.length / width) }, (_, row) => ({
    name: 'row',
    detail: heading,
    nodes: expressions.slice(row * width, (row + 1) * width),
  }));
}
