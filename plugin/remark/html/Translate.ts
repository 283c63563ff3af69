type Values = Record<string, unknown>;

/** Stands in for `@docusaurus/Translate` outside Docusaurus, where the panels are in English. */
export default function Translate({
  children,
  values,
}: {
  children: string;
  values?: Values;
}): unknown[] {
  return children.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values?.[part] : part));
}

export function translate({ message }: { message: string }, values?: Values): string {
  return Translate({ children: message, values }).join('');
}
