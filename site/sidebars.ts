import type { SidebarsConfig } from '@docusaurus/plugin-content-docs';

const section = (label: string, items: string[]) =>
  ({ type: 'category', label, items, collapsible: false }) as const;

export default {
  manual: [
    'index',
    section('Live ledgers', ['our-losses', 'shop']),
    section('Write', ['ledger', 'verdicts']),
    section('Supply evidence', ['reports', 'runners', 'sources', 'freshness']),
    section('Publish and gate', ['site', 'files', 'ci', 'remark']),
    section('Test the guards', ['proofs', 'reviews']),
    section('Reference', ['options', 'cli', 'limits', 'performance', 'architecture']),
  ],
} satisfies SidebarsConfig;
