import type { Lamp, PublishedLoss } from './types.js';

export const LAMP_COLORS: Record<Lamp, string> = {
  lit: '#4ade80',
  dark: '#ff7b72',
  accepted: '#fbbf24',
  unclaimed: '#aab3c0',
};

export function lampOf({ verdict, passes }: Pick<PublishedLoss, 'verdict' | 'passes'>): Lamp {
  if (verdict === 'LIT') return 'lit';
  if (passes) return 'accepted';
  return verdict === 'UNCLAIMED' ? 'unclaimed' : 'dark';
}

/** An accepted loss is no better guarded, so it is still called dark or unclaimed. */
export function standingOf({ verdict, lamp }: Pick<PublishedLoss, 'verdict' | 'lamp'>): string {
  return lamp === 'accepted' ? `${lampOf({ verdict, passes: false })}, accepted` : lamp;
}

/** SVG for a lamp: a disc when lit, else a ring; half filled when accepted, dashed when unclaimed. */
export function drawLamp(lamp: Lamp, x: number, y: number, radius: number, color: string): string {
  if (lamp === 'lit') return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${color}"/>`;
  const width = radius / 4 + 0.4;
  const r = radius - width / 2;
  const dashes =
    lamp === 'unclaimed' ? ` stroke-dasharray="${((Math.PI * r) / 8).toFixed(3)}"` : '';
  const half =
    lamp === 'accepted'
      ? `<path d="M${x} ${y - r}a${r} ${r} 0 0 0 0 ${2 * r}" fill="${color}" stroke="none"/>`
      : '';
  return `<g fill="none" stroke="${color}" stroke-width="${width}"><circle cx="${x}" cy="${y}" r="${r}"${dashes}/>${half}</g>`;
}
