import { oneLine } from '../words.js';

/** Users' text for SVG and Pango markup, without the characters that XML forbids. */
export function escapeMarkup(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\p{Noncharacter_Code_Point}]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** At most `limit` UTF-16 units, ending in an ellipsis if it was cut, and never in half a pair. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text
    .slice(0, limit - 1)
    .replace(/\p{Cs}$/u, '')
    .trimEnd()}…`;
}

/** `2027-03-01 09:30 UTC`. */
export function minuteOf(isoTime: string): string {
  return `${isoTime.slice(0, 16).replace('T', ' ')} UTC`;
}
