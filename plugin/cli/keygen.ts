import { generateKeyPairSync } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../errors.js';
import { refuseNewKeyAt } from '../review/records/private-place.js';
import type { DefineCommand } from './command.js';

export const define: DefineCommand = (command) => {
  command
    .argument('[file]', 'where the private key goes (default: ~/.ledgerlight/reviewer.key)')
    .action(async (file: string | undefined) => {
      const privatePath = resolve(file ?? join(homedir(), '.ledgerlight', 'reviewer.key'));
      const publicPath = `${privatePath.replace(/\.(key|pem)$/, '')}.pub`;
      await refuseNewKeyAt(privatePath, homedir());
      const taken = [privatePath, publicPath].find(existsSync);
      if (taken) throw new InputError(`${taken} exists already. Name another file.`);

      const { privateKey, publicKey } = generateKeyPairSync('ed25519', {
        privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
        publicKeyEncoding: { type: 'spki', format: 'pem' },
      });
      mkdirSync(dirname(privatePath), { recursive: true, mode: 0o700 });
      writeFileSync(privatePath, privateKey, { flag: 'wx', mode: 0o600 });
      writeFileSync(publicPath, publicKey, { flag: 'wx' });
      console.log(
        `Private key: ${privatePath}\n  Keep it to yourself, and give it to "approve --key".`,
      );
      console.log(
        `Public key:  ${publicPath}\n  Copy it into the repo, and list it under "reviewers".`,
      );
    });
};
