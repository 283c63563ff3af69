import { LIMITS } from '../limits.js';
import { cutShort, nestedTooDeeply } from './errors.js';

/** Finds the closing bracket, and refuses deep nesting before `JSON.parse` spends memory on it. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    const char = text[index];
    if (char === '"') index = closingQuote(text, index);
    else if (char === '{' || char === '[') {
      if (++depth > LIMITS.nesting) throw nestedTooDeeply();
    } else if ((char === '}' || char === ']') && --depth === 0) return index + 1;
  }
  throw cutShort();
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  throw cutShort();
}
