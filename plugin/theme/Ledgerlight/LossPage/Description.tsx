import MDXComponents from '@theme/MDXComponents';
import MDXContent from '@theme/MDXContent';
import type { LossDetail } from 'docusaurus-plugin-ledgerlight';
import {
  type ComponentProps,
  type ComponentType,
  createContext,
  type ReactNode,
  useContext,
} from 'react';

/** The ledger's compiled document. */
export type LedgerContent = ComponentType<{ proseOfLoss: string; components: object }>;

const LedgerPage = createContext<string | undefined>(undefined);
const COMPONENTS = { a: LedgerLink };

/** The ledger's own prose about a loss. */
export default function Description({
  loss,
  content: Content,
}: {
  loss: LossDetail;
  content: LedgerContent;
}): ReactNode {
  return (
    <div className="markdown ledgerlight-description">
      <LedgerPage.Provider value={loss.ledger.page}>
        <MDXContent>
          <Content proseOfLoss={loss.loss} components={COMPONENTS} />
        </MDXContent>
      </LedgerPage.Provider>
    </div>
  );
}

/** Relative links and anchors were written for the ledger's page, so they start from there. */
function LedgerLink({ href = '', ...props }: ComponentProps<'a'>): ReactNode {
  const page = useContext(LedgerPage);
  if (/^(?:[a-z][a-z\d+.-]*:|\/)/i.test(href)) return <MDXComponents.a href={href} {...props} />;
  // Unpublished docs have no pages to lead to.
  if (!page) return props.children;
  const { pathname, search, hash } = new URL(href, new URL(page, 'https://site.invalid'));
  return <MDXComponents.a href={pathname + search + hash} {...props} />;
}
