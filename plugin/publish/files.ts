import { type Badge, renderBadge } from './badge.js';
import { clip } from './captions.js';
import { standingOf } from './lamp.js';
import type { Publication } from './publication.js';
import { jsonSchema } from './schema.js';
import type { Dated, Lamp, Light, LossDetail, PackedLights, PublishedLoss } from './types.js';

type File = [path: string, content: string];

const LONGEST_DETAIL = 500;

/** Every file but the cards, by its path under the route folder. */
export function staticFiles({ site, ledgers, details, history }: Publication): Map<string, string> {
  const listed = site.ledgers.flatMap(({ losses }) => losses);
  return new Map([
    ...setFiles('index', 'losses', site, listed),
    ...ledgers.flatMap((ledger) => setFiles(ledger.id, ledger.id, ledger, ledger.losses)),
    ...details.flatMap(lossFiles),
    ['history.json', asJson(history)],
    // No ledger may be named `index`, so nothing else is in that folder.
    ['index/schema.json', asJson(jsonSchema)],
  ]);
}

function lossFiles(detail: LossDetail): File[] {
  const { ledger, loss, title, headline, lamp } = detail;
  const subject = title ? `${loss} (${title})` : loss;
  const badge = { label: `${ledger.id} ${loss}`, lamp, state: standingOf(detail), subject };
  return filesFor(`${ledger.id}/${loss}`, detail, badge, headline);
}

/** A ledger, or the whole site. */
function setFiles(
  path: string,
  label: string,
  set: Dated & { title: string },
  losses: PublishedLoss[],
): File[] {
  const { lamp, state } = stateOfSet(losses.map((loss) => loss.lamp));
  const badge = { label, lamp, state, subject: set.title };
  return filesFor(path, { ...set, ...pack(losses) }, badge, state);
}

/** The badge, the JSON and the word all follow from one lamp, so they cannot disagree. */
function filesFor(path: string, data: Dated, badge: Omit<Badge, 'judgedAt'>, why: string): File[] {
  const isLit = badge.lamp === 'lit';
  const light: Light = {
    name: path.replace('/', '--'),
    light: isLit ? 'lit' : 'dark',
    bit: isLit ? 0 : 1,
    source: 'ledgerlight',
    detail: isLit ? null : clip(why, LONGEST_DETAIL),
    reportedAt: data.judgedAt,
    stale: false,
  };
  return [
    [`${path}.svg`, renderBadge({ ...badge, judgedAt: data.judgedAt })],
    [`${path}.json`, asJson({ ...light, ...data })],
    [`${path}.txt`, `${light.light}\n`],
  ];
}

function stateOfSet(lamps: Lamp[]): Pick<Badge, 'lamp' | 'state'> {
  if (lamps.length === 0) return { lamp: 'unclaimed', state: 'none published' };
  const lamp =
    (['dark', 'unclaimed', 'accepted'] as const).find((one) => lamps.includes(one)) ?? 'lit';
  const count = lamps.filter((one) => one === lamp).length;
  const word = lamp === 'accepted' ? 'not lit, accepted' : lamp;
  return { lamp, state: `${count} of ${lamps.length} ${word}` };
}

function pack(losses: PublishedLoss[]): PackedLights {
  const bytes = Array.from({ length: Math.ceil(losses.length / 8) }, (_, index) =>
    losses
      .slice(8 * index, 8 * index + 8)
      .reduce((byte, { verdict }, bit) => (verdict === 'LIT' ? byte : byte | (0x80 >> bit)), 0),
  );
  return { bytes, count: losses.length };
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}
