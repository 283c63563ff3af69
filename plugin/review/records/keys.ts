import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { existsSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { displayPath } from '../../ledger/read.js';
import { readText } from '../../text.js';

const PUBLIC_KEYS = /-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g;

/** The keys in the `reviewers` files, as records name their signer. A file may hold several. */
export function readReviewers(paths: string[]): Set<string> {
  return new Set(
    paths.flatMap((path) => {
      const text = readKeyFile(path);
      if (text.includes('PRIVATE KEY')) {
        throw new InputError(`${displayPath(path)}: a private key. List the reviewer's .pub file.`);
      }
      const pems = text.match(PUBLIC_KEYS) ?? [''];
      return pems.map((pem) => signerOf(ed25519(path, 'public', () => createPublicKey(pem))));
    }),
  );
}

export function readPrivateKey(path: string): KeyObject {
  const text = readKeyFile(path);
  return ed25519(path, 'private', () => createPrivateKey(text));
}

/** The public half of a key, in base64url. */
export function signerOf(key: KeyObject): string {
  return key.export({ format: 'jwk' }).x ?? '';
}

export function signWith(key: KeyObject, digest: string): string {
  return sign(null, messageFor(digest), key).toString('base64url');
}

export function isSignedBy(signer: string, digest: string, signature: string): boolean {
  try {
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: signer } });
    const bytes = Buffer.from(signature, 'base64url');
    // Decoding passes over stray characters, which would let an edit through.
    return (
      bytes.toString('base64url') === signature && verify(null, messageFor(digest), key, bytes)
    );
  } catch {
    return false;
  }
}

/** The prefix keeps a signature made for anything else from passing as a review. */
function messageFor(digest: string): Buffer {
  return Buffer.from(`ledgerlight review\n${digest}`);
}

function readKeyFile(path: string): string {
  if (!existsSync(path)) throw new InputError(`${displayPath(path)}: no such key file.`);
  return readText(path);
}

function ed25519(path: string, half: string, read: () => KeyObject): KeyObject {
  try {
    const key = read();
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // OpenSSL's own message names no cause that a user could act on.
  }
  throw new InputError(
    `${displayPath(path)}: not an Ed25519 ${half} key in unencrypted PEM. "ledgerlight keygen" makes one.`,
  );
}
