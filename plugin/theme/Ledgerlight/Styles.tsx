import Head from '@docusaurus/Head';
import styles from '@generated/docusaurus-plugin-ledgerlight/default/styles.json';
import type { ReactNode } from 'react';

/** In the head of our pages only: an imported stylesheet would be sent with every page of the site. */
export default function Styles(): ReactNode {
  return (
    <Head defer={false}>
      <style>{styles.css}</style>
    </Head>
  );
}
