import { describe, expect, test } from 'vitest';
import { parseLedger, readLedger, readLedgers } from '../../plugin/ledger/read.js';
import { fence, ledgerOf, SAVED_FORMS } from '../support/ledger.js';
import { workspace } from '../support/workspace.js';

const CONFIG = fence('ledgerlight-config', 'repo: .');
const parse = (markdown) => parseLedger(markdown, `${process.cwd()}/ledger.md`);
const listOf = (section) =>
  parse(`${CONFIG}\n## Loss list\n\n${section}\n`).losses.map(({ id, title }) => `${id} ${title}`);
const withBlock = (body) =>
  `${CONFIG}\n## Loss list\n\n- L1 One.\n\n## Lights\n\n${fence('ledgerlight', body)}`;
const lossWith = (body) => parse(withBlock(body)).losses[0];

describe('the loss list', () => {
  test.each([
    ['a bold id', '- **L1** One.', ['L1 One.']],
    ['a plain id', '1. l1: One.\n2. L-2 – Two.', ['L1 One.', 'L2 Two.']],
    ['a headline all in bold', '- **L8: all in bold**', ['L8 all in bold']],
    [
      'table rows',
      '| Id | Loss |\n| - | - |\n| **L1** | One. |\n| L2 | A \\| B |',
      ['L1 One.', 'L2 A | B'],
    ],
    ['bare lines', '**L1** One.\nL2 Two,\nwrapped.', ['L1 One.', 'L2 Two, wrapped.']],
    ['a task list and a linked id', '- [x] [L1](#l1) One.', ['L1 One.']],
    [
      'a marked id',
      '- 🔴 L1 One.\n- ⚠️ [L2] Two.\n- (L3) Three.\n\n(L1 is worst.)\n\n<ul><li>L4 Four.</li></ul>',
      ['L1 One.', 'L2 Two.', 'L3 Three.', 'L4 Four.'],
    ],
    ['a wrapped item', '- L1 Unlike\n  L2 this.\n- L2 Two.', ['L1 Unlike L2 this.', 'L2 Two.']],
    [
      'a bold id with no entry',
      '- L1 One.\n\nAlso **L2** two, and **L1** again.',
      ['L1 One.', 'L2 two, and'],
    ],
    ['a plain id mid-sentence', '- L1 Like L2, or a L3 cache.', ['L1 Like L2, or a L3 cache.']],
    ['markup in a title', '- L1 A `<b>` *c* List<T> &amp; \\{d\\}', ['L1 A <b> c List<T> & {d}']],
    ['comments', '- L1 One. <!-- old -->\n<!--\n- L2 Gone.\n-->\n{/* - L3 Gone. */}', ['L1 One.']],
    ['deeper headings', '### Money\n\n- L1 One.\n\n## Next\n\n- L2 Prose.', ['L1 One.']],
  ])('reads %s', (_, section, expected) => {
    expect(listOf(section)).toEqual(expected);
  });

  test('is not opened by front matter that reads like a heading', () => {
    const ledger = parse(`---\ntitle: Loss list\n---\n\n- L9 Prose.\n\n${ledgerOf({ L1: {} })}`);
    expect(ledger.losses.map(({ id }) => id)).toEqual(['L1']);
  });
});

describe('blocks', () => {
  test.each([
    ['<!-- old --> <!-- off for now', '-->'],
    ['{\n  /*', '*/\n}'],
  ])('are not read inside %j', (opener, closer) => {
    const block = fence('ledgerlight', 'loss: L1\ncovers: [{file: a}]');
    const claimsOf = (lights) =>
      parse(`${CONFIG}## Loss list\n- L1\n## Lights\n\n${lights}`).losses[0].claims;
    expect(claimsOf(`${opener}\n\n${block}\n${closer}\n`)).toEqual([]);
    expect(claimsOf(`${opener}\n${closer}\n\n${block}`)).toHaveLength(1);
  });

  test('may close a bracket under its key', () => {
    const body =
      'loss: L1\ncovers: [\n  {file: a},\n  {test: b, project: c, on: [\n    d,\n  ]},\n]';
    expect(lossWith(body).claims).toMatchObject([
      { file: 'a', line: 14 },
      { on: ['d'], line: 15 },
    ]);
  });

  test('give every kind of claim, with its line and with each scalar as text', () => {
    const { claims } = lossWith(`loss: l-1
covers:
  - test: .\\test\\a.test.ts
    project: unit
    case: 404
    on: [chromium, firefox]
  - symbol: guard
    file: ./lib/a.ts
  - commit: 0012e45
  - light: lint
    project: ci
  - file: lib/a.ts`);
    expect(claims).toEqual([
      {
        kind: 'test',
        test: 'test/a.test.ts',
        project: 'unit',
        case: '404',
        on: ['chromium', 'firefox'],
        line: 14,
      },
      { kind: 'symbol', symbol: 'guard', file: 'lib/a.ts', line: 18 },
      { kind: 'commit', commit: '0012e45', line: 20 },
      { kind: 'light', light: 'lint', project: 'ci', line: 21 },
      { kind: 'file', file: 'lib/a.ts', line: 23 },
    ]);
  });

  test('may delete code in a break, and name more verdicts to accept', () => {
    const { breaks, accepted } = lossWith(`loss: L1
breaks: [{name: gone, file: a.ts, replace: guard(), with: ""}]
accepted: {until: 2027-03-01, reason: Later., verdicts: [failed]}`);
    expect(breaks).toMatchObject([{ name: 'gone', with: '' }]);
    expect(accepted.verdicts).toEqual(['FAILED', 'NO-REPORT', 'NOT-RUN', 'SKIPPED', 'UNCLAIMED']);
  });

  test('for an unlisted loss are judged, with a note', () => {
    const { losses, notes } = parse(withBlock('loss: L7\ncovers: [{file: a}]'));
    expect(losses.map(({ id }) => id)).toEqual(['L1', 'L7']);
    expect(notes).toEqual(['L7 has a block (line 11) but is not in the loss list.']);
  });

  test('under the earlier tags work the same, with one warning', () => {
    const markdown = withBlock('loss: L1\ncovers: [{file: a}]');
    const earlier = parse(markdown.replaceAll('```ledgerlight', '```Lantern'));
    expect(earlier.losses).toEqual(parse(markdown).losses);
    expect(earlier.warnings).toHaveLength(1);
  });

  const block = fence('ledgerlight', 'loss: L1\ncovers: [{file: a}]');
  test.each([
    ['an HTML comment', `<!--\n\n${block}\n-->`],
    ['an MDX comment', `{/*\n${block}*/}`],
    ['a longer fence', `\`\`\`\`md\n${block}\`\`\`\``],
  ])('do not count inside %s', (_, wrapped) => {
    expect(parse(`${ledgerOf({ L1: {} })}\n${wrapped}`).losses[0].claims).toEqual([]);
    expect(parse(wrapped)).toBeUndefined();
  });
});

test.each(Object.entries(SAVED_FORMS))(
  'a ledger saved as %s reads like a clean one',
  (name, save) => {
    const losses = { L1: [{ file: 'a.ts' }], L2: [{ commit: 'abc1234' }] };
    const folder = workspace({ [name]: save(ledgerOf(losses)) });
    expect(readLedger(folder.path(name)).losses).toMatchObject([
      { id: 'L1', title: 'Loss L1.', claims: losses.L1 },
      { id: 'L2', title: 'Loss L2.', claims: losses.L2 },
    ]);
  },
);

describe('a malformed ledger names the file, the line and the cause', () => {
  test.each([
    [
      'loss: L1\ncover:\n  - file: a',
      ':13: unknown key "cover" in a ledgerlight block. Did you mean "covers"?',
    ],
    [
      'loss: L1\ncovers:\n  - tset: a\n    project: p',
      ':14: unknown key "tset" in a claim. Did you mean "test"?',
    ],
    ['loss: L1\ncovers:\n  - test: a', ':14: the key "project" is missing'],
    ['loss: L1\ncovers:\n  - file:', ':14: "file" is empty'],
    ['loss: L1\ncovers: []', ':13: "covers" is empty'],
    ['loss: L1', ':11: the key "covers" is missing'],
    ['loss: L1\ncovers:\n  - file: a\n    file: b', ':15: duplicate key "file"'],
    [
      'loss: L1\ncovers:\n  - file: a\n    test: b\n    project: p',
      ':14: unknown key "file" in a test claim',
    ],
    ['loss: L1\ncovers:\n  - commit: main', ':14: "main" is not a commit hash'],
    ['loss: L1\ncovers:\n  - file:a', ':14: an item of "covers" must hold "key: value" lines'],
    ['loss: L1\ncovers:\n\t- file: a', ':14: invalid YAML: tab characters must not'],
    [
      'loss: L1\ncovers:\n  - symbol: !ok\n    file: a',
      ':14: invalid YAML: a value starts with "!"',
    ],
    ['loss: one\ncovers: [{file: a}]', ':12: "one" is not a loss id'],
    ['loss: L1\naccepted: {until: 2027-02-30, reason: x}', ':13: "2027-02-30" is not a day'],
    [
      'loss: L1\naccepted: {until: 2027-02-01, reason: x, verdicts: [LIT]}',
      ':13: "LIT" cannot be accepted',
    ],
    ['loss: L1\ncovers: [{file: a}]\n---\nloss: L2', ':11: a block holds one YAML document'],
    [
      `loss: L1\ncovers: ${'['.repeat(5000)}`,
      ':13: this block is nested past the limit of 200 levels',
    ],
    [
      `a: &a [${'x,'.repeat(11)}]\nb: [${'*a,'.repeat(10)}]`,
      ':13: invalid YAML: aliases expand past the limit of 100 nodes',
    ],
    [
      'loss: L1\ncovers:\n  - symbol: &mut Foo\n    file: a',
      ':14: invalid YAML: a value starts with "&"',
    ],
    ['a: &a [*a]', ':12: invalid YAML: aliases expand past the limit'],
  ])('block %#', (body, message) => {
    expect(() => parse(withBlock(body))).toThrow(`ledger.md${message}`);
  });

  const block = fence('ledgerlight', 'loss: L1\ncovers: [{file: a}]');
  test.each([
    [`## Loss list\n- L1 One.\n\n${block}`, ': no ledgerlight-config block'],
    [`${CONFIG}${CONFIG}## Loss list\n- L1`, ':4: a second config block'],
    [CONFIG, ': no loss list'],
    [`${CONFIG}## Loss list\n\nSoon.`, ':4: the loss list is empty'],
    [`${CONFIG}## Loss list\n- L1 A\n- l-1 B`, ':6: L1 is listed twice'],
    [`${CONFIG}## Loss list\n- L1\n\n${block}${block}`, ':11: a second block for L1'],
    [
      `${CONFIG}## Loss list\n- L1\n\n${block.slice(0, -4)}`,
      ':7: this ledgerlight fence is never closed',
    ],
    [ledgerOf({ L1: {} }, { repo: 'nowhere' }), ':2: repo "nowhere" is not a folder'],
    [ledgerOf({ L1: {} }, { repo: '.', id: 'history' }), ':3: the ledger id "history" is reserved'],
    [ledgerOf({ L1: {} }, { repo: '.', id: '../up' }), ':3: "../up" cannot name the ledger'],
    [`${CONFIG}${'>'.repeat(300)} deep`, ':4: nested past the limit of 200 levels'],
    [`${CONFIG}## Loss list\n- L1 ${'*a '.repeat(2e5)}`, ':5: this passage is past the limit'],
    [CONFIG + '- L1\n'.repeat(100_001), ': past the limit of 100000 list items'],
    [CONFIG + ' '.repeat(5 * 1024 * 1024), ': past the limit of 5 MB'],
  ])('document %#', (markdown, message) => {
    expect(() => parse(markdown)).toThrow(`ledger.md${message}`);
  });

  test('all errors of all ledgers come together', () => {
    const folder = workspace({
      'a.md': withBlock('loss: L1\ncovers:\n  - commit: HEAD\n  - test: a'),
      'b/ledger.md': ledgerOf({ L1: {} }),
      'ledger/README.md': ledgerOf({ L1: {} }),
    });
    const paths = ['a.md', 'b/ledger.md', 'ledger/README.md', 'none.md'].map(folder.path);
    expect(() => readLedgers(paths)).toThrow(
      /a\.md:14: .*\n.*a\.md:15: .*\n.*README\.md: its id "ledger" is also that of .*\n.*none\.md: no such file\.$/,
    );
  });
});
