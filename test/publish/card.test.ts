import sharp from 'sharp';
import { expect, test } from 'vitest';
import { renderCard, renderCards } from '../../plugin/publish/card.js';
import { letter } from '../../plugin/publish/lettering.js';
import { workspace } from '../support/workspace.js';
import { accepted, dark, entryOf, lit, published, unclaimed } from './results.js';

const regionOf = (png, left, top, width, height) =>
  sharp(png).extract({ left, top, width, height }).raw().toBuffer();
const isBlank = (pixels) => pixels.every((value, index) => value === pixels[index % 3]);

async function cardOf(loss, result) {
  const { details } = await published([entryOf(workspace(), 'shop', { L1: loss }, result)]);
  return renderCard(details[0], 'Harbour');
}

test('every loss gets its own card, the same as on request, and only a lit lamp is filled', async () => {
  const losses = { L1: lit(), L2: dark(), L3: accepted(), L4: unclaimed(), L5: lit() };
  const publication = await published([entryOf(workspace(), 'shop', losses)]);
  const cards = await renderCards(publication);

  expect(cards.size).toBe(5);
  for (const detail of publication.details) {
    const card = cards.get(`shop/${detail.loss}.png`);
    const [, green] = await regionOf(card, 106, 80, 1, 1);
    expect(await sharp(card).metadata()).toMatchObject({ format: 'png', width: 1200, height: 630 });
    expect(green > 200).toBe(detail.verdict === 'LIT');
    expect(card.equals(await renderCard(detail, 'Harbour'))).toBe(true);
  }
});

test('a card shows when it was judged', async () => {
  const later = await cardOf(lit(), { judgedAt: '2027-03-02T09:30:00.000Z' });
  expect(later.equals(await cardOf(lit()))).toBe(false);
});

test.each([
  ['a long title', 'We charge a customer twice. '.repeat(500)],
  ['one long word', 'W'.repeat(500)],
  ['Japanese', '削除が完了したのに、データが残っている。'.repeat(20)],
  ['Arabic', 'تكتمل عملية المحو بينما تبقى البيانات '.repeat(20)],
  ['Hindi', 'ग्राहक से शुल्क लिया जाता है। '.repeat(20)],
  ['markup', '</span><script>&"\u0000\ud800'],
  ['stacked accents', `a${'\u0301'.repeat(400)}`],
  ['no ink', '\u200b \u3164'],
])('%s stays inside the margins', async (_, title) => {
  const card = await cardOf(dark('FAILED', { title, headline: `FAILED: ${title}` }));

  expect(isBlank(await regionOf(card, 80, 140, 1040, 395))).toBe(false);
  expect(isBlank(await regionOf(card, 1130, 10, 70, 620))).toBe(true);
  expect(isBlank(await regionOf(card, 0, 543, 1200, 24))).toBe(true);
});

test('markup in a title is drawn, not obeyed', async () => {
  const style = { weight: 'Regular', color: '#ffffff', sizes: [30], width: 900, height: 90 };
  const [marked, plain] = await Promise.all([letter('<i>a</i>', style), letter('a', style)]);
  expect(marked.width).toBeGreaterThan(4 * plain.width);
});
