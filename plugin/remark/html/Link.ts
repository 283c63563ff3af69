import type { Child } from 'hastscript';
import { jsx } from './jsx-runtime.js';

/** Stands in for `@docusaurus/Link` outside Docusaurus. */
export default function Link({ to, ...props }: { to?: string }): Child {
  return jsx('a', { href: to, ...props });
}
