/// <reference types="@docusaurus/module-type-aliases" />
/// <reference types="@docusaurus/theme-classic" />

declare module '@generated/docusaurus-plugin-ledgerlight/default/styles.json' {
  const styles: { css: string; href: string };
  export default styles;
}

// The build finds our markup in finished pages and feeds by these tags, which never nest.
declare namespace React.JSX {
  interface IntrinsicElements {
    'ledgerlight-problem': React.HTMLAttributes<HTMLElement>;
    'ledgerlight-verdict': React.HTMLAttributes<HTMLElement>;
  }
}
