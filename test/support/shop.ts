import { ledgerOf } from './ledger.js';
import { testSource, vitestReport } from './reports.js';

export const SHOP_LOSSES = {
  L1: {
    title: 'We charge during a cooldown.',
    covers: [
      { test: 'test/cooldown.test.ts', project: 'unit' },
      { symbol: 'inCooldown', file: 'lib/cooldown.ts' },
    ],
  },
  L8: {
    title: 'An erasure leaves rows behind.',
    covers: [{ test: 'test/erasure.test.ts', project: 'integration' }],
  },
};

export const unitReport = (status = 'passed', options = {}) =>
  vitestReport({ 'test/cooldown.test.ts': { 'on the boundary day': status } }, options);

export const integrationReport = (status = 'passed', options = {}) =>
  vitestReport(
    { 'test/erasure.test.ts': { 'leaves no rows': status, 'keeps others': status } },
    options,
  );

/** A repo with two guarded losses and their passing reports. */
export function shopFiles(losses = SHOP_LOSSES) {
  return {
    '.gitignore': 'node_modules\nreports\nbuild\n.docusaurus\n',
    'lib/cooldown.ts': 'export const inCooldown = (days) => days <= 14;\n',
    'test/cooldown.test.ts': testSource('on the boundary day'),
    'test/erasure.test.ts': testSource('leaves no rows', 'keeps others'),
    'site/docs/ledger.md': `# Shop ledger\n\n${ledgerOf(losses, { repo: '../..' })}`,
    'reports/unit.json': unitReport(),
    'reports/integration.json': integrationReport(),
  };
}
