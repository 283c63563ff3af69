import { planFor, type Wishes } from '../init/plan.js';
import { findProject } from '../init/project.js';
import { displayPath } from '../ledger/read.js';
import { oneLine } from '../words.js';
import type { DefineCommand } from './command.js';

export const define: DefineCommand = (command) => {
  command
    .option('--site <dir>', 'the Docusaurus site, when the repo has several')
    .option('--pre-push', 'add a git hook that blocks a push while a loss is dark')
    .option('--stop-hook', 'add a Claude Code hook that keeps it working while a loss is dark')
    .action(async (flags: Wishes & { site?: string }) => {
      const project = await findProject(process.cwd(), flags.site);
      const { changes, steps, warning } = await planFor(project, flags);

      for (const { action, path, apply } of changes) {
        apply?.();
        console.log(`${action} ${oneLine(displayPath(path))}`);
      }
      for (const [index, step] of steps.entries()) {
        console.log(`\n${index + 1}. ${step.replace(/\n(?=.)/g, '\n     ')}`);
      }
      if (warning) console.log(`\nWarning: ${warning}`);
    });
};
