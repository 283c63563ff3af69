import { type Child, h, type Properties } from 'hastscript';

// The build points the theme's JSX here when it bundles the remark plugin, so the components
// that React renders on a site give plain HTML syntax trees without it.

type Props = { children?: unknown } & Record<string, unknown>;

export function Fragment({ children }: Props): Child {
  return nodesOf(children);
}

export function jsx(type: string | ((props: Props) => Child), props: Props): Child {
  if (typeof type === 'function') return type(props);
  const { children, ...properties } = props;
  return h(type, properties as Properties, nodesOf(children));
}

export const jsxs = jsx;

function nodesOf(children: unknown): Child {
  return [children].flat(Infinity).filter((child) => typeof child !== 'boolean') as Child;
}
