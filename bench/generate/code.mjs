const typeScript = {
  shared: { 'package.json': '{ "name": "shop", "private": true }\n' },

  source: ({ symbol }) => `import type { Account, Entry } from '../types';

/** Settles an entry at most once, however often the gateway repeats it. */
export function ${symbol}(account: Account, entry: Entry) {
  if (account.settled.has(entry.id)) return { status: 'repeated', balance: account.balance };
  account.settled.add(entry.id);
  account.balance += entry.amount;
  return { status: 'settled', balance: account.balance };
}
`,

  test: ({
    name,
    symbol,
    source,
    cases,
  }) => `import { beforeEach, describe, expect, it } from 'vitest';
import { ${symbol} } from '../../${source}';

describe('${name}', () => {
  let account: { balance: number; settled: Set<string> };
  beforeEach(() => {
    account = { balance: 0, settled: new Set() };
  });
${cases.map((one) => typeScriptCase(symbol, one)).join('')}});
`,
};

const typeScriptCase = (symbol, { title, amount }) => `
  it('${title}', () => {
    const entry = { id: 'entry-${amount}', amount: ${amount} };
    expect(${symbol}(account, entry)).toEqual({ status: 'settled', balance: ${amount} });
    expect(${symbol}(account, entry).status).toBe('repeated');
  });
`;

export const GO_MODULE = 'example.com/shop';

const go = {
  shared: { 'go.mod': `module ${GO_MODULE}\n\ngo 1.24\n` },

  source: ({ folder, symbol }) => `package ${folder}

// Settles an entry at most once, however often the gateway repeats it.
func ${symbol}(settled map[int]bool, id int) bool {
	first := !settled[id]
	settled[id] = true
	return first
}
`,

  test: ({ folder, symbol, cases }) =>
    `package ${folder}\n\nimport "testing"\n${cases.map((one) => goCase(symbol, one)).join('')}`,
};

const goCase = (symbol, { goName, title, amount }) => `
func ${goName}(t *testing.T) {
	settled := map[int]bool{}
	if !${symbol}(settled, ${amount}) || ${symbol}(settled, ${amount}) {
		t.Fatal("${title}")
	}
}
`;

/** The same tests under an alias, which only the parser can follow. */
const aliased = {
  ...typeScript,
  test: (file) => typeScript.test(file).replace('expect, it }', 'expect, test as it }'),
};

/** The project's code and tests, as `{ path: text }`. */
export function codeOf({ language, tests }) {
  const { shared, source, test } = { go, ts: typeScript, aliased }[language];
  const files = tests.flatMap((file) => [
    [file.source, source(file)],
    [file.path, test(file)],
  ]);
  return { ...shared, ...Object.fromEntries(files) };
}
