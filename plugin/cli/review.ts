import type { DefineCommand } from './command.js';

export const define: DefineCommand = (command) => {
  command.description('Not built yet');
};
