import Layout from '@theme/Layout';
import Styles from '@theme/Ledgerlight/Styles';
import type { ReactNode } from 'react';

export interface Props {
  title: string;
  description?: string;
  children: ReactNode;
}

/** The frame of the board and of each loss's page. */
export default function Page({ title, description, children }: Props): ReactNode {
  return (
    <Layout title={title} description={description}>
      <Styles />
      <main className="ledgerlight-page">{children}</main>
    </Layout>
  );
}
