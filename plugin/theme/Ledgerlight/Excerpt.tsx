import type { Finding } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** Code before and after a change, as a diff. */
export default function Excerpt({ excerpt }: { excerpt: Finding['excerpt'] }): ReactNode {
  if (!excerpt) return null;
  const marked = (sign: string, code: string): string => code.trimEnd().replace(/^/gm, `${sign} `);
  return (
    <pre className="ledgerlight-excerpt">
      {excerpt.before && <del>{marked('-', excerpt.before)}</del>}
      {excerpt.after && <ins>{marked('+', excerpt.after)}</ins>}
    </pre>
  );
}
