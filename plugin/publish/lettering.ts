import { fileURLToPath } from 'node:url';
import { clip, escapeMarkup } from './captions.js';
import { type Pixels, pixelsOf } from './pixels.js';

export interface TextStyle {
  weight: keyof typeof FONTS;
  color: string;
  /** In pixels, largest first. The first at which the text fits is used. */
  sizes: number[];
  width: number;
  height: number;
}

/** Shipped, because a build machine may have no font. Other scripts fall back to the system's. */
const FONTS = {
  Regular: new URL('./fonts/Inter-Regular.otf', import.meta.url),
  'Semi-Bold': new URL('./fonts/Inter-SemiBold.otf', import.meta.url),
};

/** More than fits in any box, so that a huge title is never laid out in full. */
const LONGEST_TEXT = 260;

/** Pango refuses text that leaves none. */
const INK = /[^\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Wraps text into its box: first by making it smaller, then by cutting it short. */
export async function letter(text: string, style: TextStyle): Promise<Pixels> {
  const [size, ...smaller] = style.sizes;
  const clipped = clip(text, LONGEST_TEXT);
  const shown = INK.test(clipped) ? clipped : '–';
  const pixels = await pixelsOf({
    text: {
      text: `<span foreground="${style.color}">${escapeMarkup(shown)}</span>`,
      font: `Inter,sans-serif ${style.weight} ${size}`,
      fontfile: fileURLToPath(FONTS[style.weight]),
      width: style.width,
      wrap: 'word-char',
      rgba: true,
    },
  });
  if (pixels.height <= style.height) return pixels;
  if (smaller.length > 0) return letter(shown, { ...style, sizes: smaller });
  const share = Math.min(0.93, 1.25 * (style.height / pixels.height));
  return letter(clip(shown, Math.max(1, Math.floor(shown.length * share))), style);
}

/** By its first letter, as Pango decides it. */
export function isRightToLeft(text: string): boolean {
  return /^\P{L}*(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u.test(text);
}
