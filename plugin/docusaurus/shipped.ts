import { fileURLToPath } from 'node:url';

/** A file of the built package. The build puts every chunk of code directly in `dist/`. */
export function shippedPath(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
