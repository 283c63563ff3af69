import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cliPath, projectRoot, workspace } from './workspace.js';

/** The files of a new Docusaurus site that `init` looks at. */
export function stockSite(folder) {
  return {
    [`${folder}/docusaurus.config.js`]: "export default {\n  onBrokenLinks: 'throw',\n};\n",
    [`${folder}/package.json`]: '{"scripts": {"build": "docusaurus build"}}',
    [`${folder}/docs/intro.md`]: '# Intro\n',
  };
}

/** A committed project with one real Vitest test, and with Vitest and our CLI installed. */
export function vitestProject() {
  const space = workspace({
    '.gitignore': 'node_modules\n',
    'package.json': '{"type": "module", "devDependencies": {"vitest": "*"}}',
    'guard.js': 'export const guard = true;\n',
    'test/guard.test.js': `import { expect, test } from 'vitest';
import { guard } from '../guard.js';

test('guards', () => expect(guard).toBe(true));
`,
  });
  const vitest = join(projectRoot, 'node_modules/vitest');
  for (const [name, script] of Object.entries({
    ledgerlight: cliPath,
    vitest: join(vitest, 'vitest.mjs'),
  })) {
    space.write({ [`node_modules/.bin/${name}`]: `#!/bin/sh\nexec node "${script}" "$@"\n` });
    chmodSync(space.path(`node_modules/.bin/${name}`), 0o755);
  }
  symlinkSync(vitest, space.path('node_modules/vitest'));
  space.commit();
  return {
    ...space,
    breakTheGuard: () => space.write({ 'guard.js': 'export const guard = false;\n' }),
  };
}
