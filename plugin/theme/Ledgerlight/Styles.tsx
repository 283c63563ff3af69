import ExecutionEnvironment from '@docusaurus/ExecutionEnvironment';
import Head from '@docusaurus/Head';
import styles from '@generated/docusaurus-plugin-ledgerlight/default/styles.json';
import type { ReactNode } from 'react';

/**
 * In the head of our pages only: an imported stylesheet would be sent with every page of the site.
 * Docusaurus leaves `style` out of the HTML that it writes, and a link would flash on navigation.
 */
export default function Styles(): ReactNode {
  return (
    <Head defer={false}>
      {ExecutionEnvironment.canUseDOM ? (
        <style>{styles.css}</style>
      ) : (
        <link rel="stylesheet" href={styles.href} />
      )}
    </Head>
  );
}
