import type { LoadContext, Plugin, SwizzleConfig } from '@docusaurus/types';

// Docusaurus compiles a plugin's ES modules again, with all they import, once for each locale.
// It leaves CommonJS alone, so from here the rest loads natively, and once.
async function ledgerlight(context: LoadContext, options: unknown): Promise<Plugin> {
  const { default: createPlugin } = await import('./index.js');
  return createPlugin(context, options);
}

const SAFE_TO_SWIZZLE = {
  Lamp: 'The shape and word for a state.',
  Panel: "A loss's verdict, in place of its fence.",
  Summary: 'A ledger at a glance, in place of its config fence.',
  LossRow: 'One loss in a table.',
};

ledgerlight.getSwizzleConfig = (): SwizzleConfig => ({
  components: Object.fromEntries(
    Object.entries(SAFE_TO_SWIZZLE).map(([name, description]) => [
      `Ledgerlight/${name}`,
      { description, actions: { wrap: 'safe', eject: 'safe' } },
    ]),
  ),
});

export = ledgerlight;
