import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { corpus, fixture, judgeAll } from '../support/evidence.js';
import { createWorkspace } from '../support/workspace.js';

const rows = JSON.parse(fixture('expected.json'));
const runs = [...new Set(rows.map(({ reports }) => reports.join(' ')))];

function checkoutIn(folder) {
  const tree = createWorkspace();
  cpSync(join(corpus, 'repo'), tree.path(folder.normalize('NFD')), { recursive: true });
  afterAll(() => tree.remove());
  return { tree, folder };
}
const plain = checkoutIn('');
/** Stored decomposed, as macOS may have it. Ledgers and reports spell it composed. */
const accented = checkoutIn('Café Nº 2/');

async function expectVerdicts(run, rewrite, { tree, folder } = plain) {
  const own = rows.filter(({ reports }) => reports.join(' ') === run);
  const saved = own[0].reports.map((name) => [
    `Saved as is/${name.toUpperCase()}`,
    rewrite(fixture(name)),
  ]);
  tree.write(Object.fromEntries(saved));
  const claims = own.map((row) => ({ test: folder + row.test, case: row.case }));
  const judgements = await judgeAll(
    tree.root,
    saved.map(([name]) => name),
    claims,
  );
  for (const [index, { verdict, remedy, detail }] of judgements.entries()) {
    expect(own[index].verdicts, `${own[index].test}: ${own[index].why}`).toContain(verdict);
    expect(remedy === undefined).toBe(verdict === 'LIT');
    expect(`${detail} ${remedy}`).not.toMatch(/\/home\/runner|[A-Z]:\\/);
  }
}

test.each(runs)('%s gets its verdicts', (run) => expectVerdicts(run, (text) => text));

test.each(runs)('%s gets them too as PowerShell redirects it on Windows', (run) =>
  expectVerdicts(run, (text) => {
    const slash = run.endsWith('.xml') ? '\\' : '\\\\';
    const windows = text
      .replace(/\/home\/runner\/work\/harbour\/harbour[^"\s:]*/g, (path) =>
        path.replace('/home/runner', 'D:/Mes données').replaceAll('/', slash),
      )
      .replaceAll('\n', '\r\n');
    return Buffer.from(`\ufeff${windows}`, 'utf16le');
  }),
);

test.each(runs)('%s gets them too in a folder with spaces and accents', (run) =>
  expectVerdicts(
    run,
    (text) =>
      text.replaceAll('/work/harbour/harbour', `/work/shop/${accented.folder.slice(0, -1)}`),
    accented,
  ),
);
