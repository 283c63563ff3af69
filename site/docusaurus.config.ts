import type { Config } from '@docusaurus/types';
import { themes } from 'prism-react-renderer';
import type { Options } from '../plugin/index.js';

const ledgerlight: Options = {
  reports: {
    tests: '../reports/tests/',
    shop: '../reports/shop/',
    'shop-nightly': { from: 'examples/shop/nightly/backup.json', maxAge: '1h' },
  },
  history: process.env.SITE_HISTORY || undefined,
  sourceExcerpts: true,
};

export default {
  title: 'ledgerlight',
  tagline: 'What must never happen, and whether it is guarded now.',
  favicon: 'img/lamp.svg',
  url: process.env.SITE_URL || 'http://localhost:3000',
  baseUrl: process.env.SITE_BASE_URL || '/',
  onBrokenAnchors: 'throw',
  future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true },

  // Your site names the package here: 'docusaurus-plugin-ledgerlight'.
  plugins: [['../dist/index.cjs', ledgerlight]],

  presets: [
    [
      'classic',
      {
        docs: { routeBasePath: '/', sidebarPath: './sidebars.ts' },
        blog: false,
        theme: { customCss: './src/css/custom.css' },
      },
    ],
  ],

  themeConfig: {
    colorMode: { respectPrefersColorScheme: true },
    prism: { theme: themes.github, darkTheme: themes.oneDark, additionalLanguages: ['bash'] },
    navbar: {
      title: 'ledgerlight',
      logo: { src: 'img/lamp.svg', alt: '' },
      items: [
        { to: '/', label: 'Manual', activeBaseRegex: '^$' },
        { to: '/our-losses', label: 'Our losses' },
        { to: '/shop', label: 'Example shop' },
        { to: '/losses/', label: 'Board' },
      ],
    },
  },
} satisfies Config;
