import { clip, escapeMarkup, minuteOf } from './captions.js';
import { drawLamp } from './lamp.js';
import type { Lamp } from './types.js';

export interface Badge {
  label: string;
  lamp: Lamp;
  /** The verdict in words: `lit`, `2 of 12 dark`. */
  state: string;
  /** What the badge is about, for screen readers and tooltips. */
  subject: string;
  judgedAt: string;
}

/** White text has a contrast of at least 4.5 to 1 on each. */
const BACKGROUNDS: Record<Lamp, string> = {
  lit: '#1a7f37',
  dark: '#c62828',
  accepted: '#946200',
  unclaimed: '#656d76',
};

const PADDING = 6;
const LAMP_WIDTH = 14;

/** Rough widths in 11 px Verdana. `textLength` makes whichever font the reader has fit them. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ijl.,:;'|!]/, 3.4],
  [/[ frtI()/-]/, 4.4],
  [/[mwMW@%]/, 10.2],
  [/[\p{Lu}&<>]/u, 7.5],
  [/[\u1100-\u11ff\u2e80-\ud7af\uff00-\uff60\u{10000}-\u{10ffff}…]/u, 11],
];

/** A badge is copied to places that cannot dim it, so it always carries its date. */
export function renderBadge({ label, lamp, state, subject, judgedAt }: Badge): string {
  const parts = [
    { text: clip(label, 40), background: '#3d444d', ink: '#fff', indent: 0 },
    { text: state, background: BACKGROUNDS[lamp], ink: '#fff', indent: LAMP_WIDTH },
    { text: judgedAt.slice(0, 10), background: '#e6e9ed', ink: '#31363d', indent: 0 },
  ];
  let width = 0;
  const shapes = parts.map(({ text, background, ink, indent }) => {
    const left = width;
    const length = widthOf(text);
    width += indent + length + 2 * PADDING;
    return [
      `<rect x="${left}" width="${width - left}" height="20" fill="${background}"/>`,
      indent ? drawLamp(lamp, left + PADDING + 5, 10, 5, ink) : '',
      `<text x="${left + PADDING + indent}" y="14" fill="${ink}" textLength="${length}" lengthAdjust="spacingAndGlyphs">${escapeMarkup(text)}</text>`,
    ].join('');
  });
  const name = escapeMarkup(`${subject}: ${state}, as of ${minuteOf(judgedAt)}`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" viewBox="0 0 ${width} 20" role="img" aria-label="${name}">`,
    `<title>${name}</title>`,
    `<clipPath id="round"><rect width="${width}" height="20" rx="3"/></clipPath>`,
    '<g clip-path="url(#round)" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" aria-hidden="true">',
    ...shapes,
    '</g></svg>\n',
  ].join('');
}

function widthOf(text: string): number {
  const widths = [...text].map((one) => WIDTHS.find(([kind]) => kind.test(one))?.[1] ?? 6.8);
  return Math.round(widths.reduce((sum, width) => sum + width, 0));
}
