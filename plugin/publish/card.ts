import { plural } from '../words.js';
import { minuteOf } from './captions.js';
import { drawLamp, LAMP_COLORS, standingOf } from './lamp.js';
import { isRightToLeft, letter, type TextStyle } from './lettering.js';
import { overlaid, type Pixels, pixelsOf, pngOf } from './pixels.js';
import type { Publication } from './publication.js';
import type { Lamp, LossDetail } from './types.js';

const WIDTH = 1200;
const HEIGHT = 630;
const LEFT = 80;
const RIGHT = WIDTH - LEFT;
const LAMP = { x: LEFT + 26, y: 92, radius: 26 };
const BODY = { top: 140, bottom: 534, lead: 48, gap: 32 };
const FOOTER = { rule: 540, top: 570 };

/** Of libuv's four threads. The bundler, which runs meanwhile, reads its files on the others. */
const CARDS_AT_ONCE = 2;

const MUTED = '#9aa7b8';
const PLAIN = { weight: 'Regular', color: MUTED, width: RIGHT - LEFT } as const;
const STYLES = {
  word: { ...PLAIN, weight: 'Semi-Bold', sizes: [52], height: 80 },
  name: { ...PLAIN, sizes: [26], width: 420, height: 44 },
  lead: { ...PLAIN, weight: 'Semi-Bold', sizes: [26], height: 44 },
  title: { ...PLAIN, weight: 'Semi-Bold', color: '#f4f7fb', sizes: [64, 54, 44], height: 212 },
  reason: { ...PLAIN, color: '#c3cedb', sizes: [30], height: 84 },
  site: { ...PLAIN, weight: 'Semi-Bold', color: '#dde4ec', sizes: [26], width: 620, height: 44 },
  date: { ...PLAIN, sizes: [26], height: 44 },
} satisfies Record<string, TextStyle>;

/** The parts that a site's cards have in common, drawn once each. */
type Shared = Map<string, Promise<Pixels>>;

/** A link preview for every loss, by its path under the route folder. */
export async function renderCards({ details, site }: Publication): Promise<Map<string, Buffer>> {
  const cards = new Map<string, Buffer>();
  const shared: Shared = new Map();
  const queue = details.values();
  const work = async (): Promise<void> => {
    for (const detail of queue) {
      cards.set(`${detail.ledger.id}/${detail.loss}.png`, await draw(detail, site.title, shared));
    }
  };
  await Promise.all(Array.from({ length: CARDS_AT_ONCE }, work));
  return cards;
}

export function renderCard(detail: LossDetail, siteTitle: string): Promise<Buffer> {
  return draw(detail, siteTitle, new Map());
}

async function draw(detail: LossDetail, siteTitle: string, shared: Shared): Promise<Buffer> {
  const once = (key: string, make: () => Promise<Pixels>): Promise<Pixels> => {
    const pixels = shared.get(key) ?? make();
    shared.set(key, pixels);
    return pixels;
  };
  const { judgedAt, ledger } = detail;
  const blank = await once(`${standingOf(detail)} ${judgedAt}`, () => blankCard(detail, siteTitle));
  const heading = detail.title || detail.loss;
  // All at once, because a busy bundler leaves the event loop few turns.
  const [name, lead, title, reason] = await Promise.all([
    once(`ledger ${ledger.id}`, () => letter(ledger.title, STYLES.name)),
    letter(`${detail.loss}  ·  This must never happen`, STYLES.lead),
    letter(heading, STYLES.title),
    letter(reasonOf(detail), STYLES.reason),
  ]);

  const height = BODY.lead + title.height + BODY.gap + reason.height;
  const top = Math.round((BODY.top + BODY.bottom - height) / 2) + BODY.lead;
  const card = overlaid(blank, [
    { ...name, left: RIGHT - name.width, top: LAMP.y - 11 },
    { ...lead, left: LEFT, top: top - BODY.lead },
    { ...title, left: isRightToLeft(heading) ? RIGHT - title.width : LEFT, top },
    { ...reason, left: LEFT, top: top + title.height + BODY.gap },
  ]);
  return pngOf(card);
}

/** All but the loss itself. Chats keep a preview for long, so it says when it was true. */
async function blankCard(detail: LossDetail, siteTitle: string): Promise<Pixels> {
  const { lamp, judgedAt } = detail;
  const standing = standingOf(detail).replace(/^./, (first) => first.toUpperCase());
  const word = await letter(standing, { ...STYLES.word, color: LAMP_COLORS[lamp] });
  const site = await letter(siteTitle, STYLES.site);
  const date = await letter(`as of ${minuteOf(judgedAt)}`, STYLES.date);
  return overlaid(await pixelsOf(Buffer.from(backdrop(lamp))), [
    { ...word, left: LAMP.x + LAMP.radius + 24, top: LAMP.y - 20 },
    { ...site, left: LEFT, top: FOOTER.top },
    { ...date, left: RIGHT - date.width, top: FOOTER.top },
  ]);
}

function backdrop(lamp: Lamp): string {
  const color = LAMP_COLORS[lamp];
  const { x, y, radius } = LAMP;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">
    <radialGradient id="glow">
      <stop offset=".25" stop-color="${color}" stop-opacity=".5"/>
      <stop offset=".5" stop-color="${color}" stop-opacity=".14"/>
      <stop offset=".75" stop-color="${color}" stop-opacity=".035"/>
      <stop offset="1" stop-color="${color}" stop-opacity="0"/>
    </radialGradient>
    <rect width="${WIDTH}" height="${HEIGHT}" fill="#11161e"/>
    ${lamp === 'lit' ? `<circle cx="${x}" cy="${y}" r="${3.2 * radius}" fill="url(#glow)"/>` : ''}
    ${drawLamp(lamp, x, y, radius, color)}
    <rect width="${WIDTH}" height="8" fill="${color}"/>
    <rect x="${LEFT}" y="${FOOTER.rule}" width="${RIGHT - LEFT}" height="2" fill="#28313e"/>
  </svg>`;
}

function reasonOf({ verdict, headline, accepted, claims, proof, ledger }: LossDetail): string {
  if (accepted?.holds) return `Accepted until ${accepted.until}. ${headline}`;
  if (verdict !== 'LIT') return headline;
  const cases = claims.reduce(
    (sum, claim) => sum + (claim.cases?.length ?? 0) + (claim.casesLeftOut ?? 0),
    0,
  );
  const facts = [
    `Guarded by ${plural(claims.length, 'claim')}`,
    cases > 0 && `${plural(cases, 'case')} passed`,
    proof?.status === 'PROVEN' && 'seen to catch a defect',
    !ledger.freshness && 'age not checked',
  ];
  return facts.filter(Boolean).join('  ·  ');
}
