import { isValidElement, type ReactNode } from 'react';

export interface Props {
  describes: string;
  children?: ReactNode;
}

/** Marks the prose that describes a loss. On the ledger's own page it changes nothing. */
export default function Prose({ children }: Props): ReactNode {
  return children;
}

/** The marked prose of one loss, from anywhere in a document. */
export function proseOf(loss: string, node: ReactNode): ReactNode[] {
  if (Array.isArray(node)) return node.flatMap((child) => proseOf(loss, child));
  if (!isValidElement<Partial<Props>>(node)) return [];
  if (node.props.describes === undefined) return proseOf(loss, node.props.children);
  return node.props.describes === loss ? [node] : [];
}
