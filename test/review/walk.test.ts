import { expect, it, onTestFinished, vi } from 'vitest';
import { examineAll } from '../../plugin/cli/reviewing/selection.js';
import { walk } from '../../plugin/cli/reviewing/walk.js';
import { readLedger } from '../../plugin/ledger/read.js';
import { approvedShop, COOLDOWN, ERASURE, LEDGER, weakened } from './reviewed-shop.js';

const UNDECIDED = weakened('anything in .*\\)$');

it.each([
  [['?', 'a', '', 'Agreed', 'reject', 'Too loose'], 'LIT', weakened('Ada rejected this')],
  [['s', 'A', 'Agreed'], UNDECIDED, 'LIT'],
  [['q', 'a', 'Agreed'], UNDECIDED, UNDECIDED],
  [['a'], UNDECIDED, UNDECIDED],
])('records what the answers %j decide, and no more', async (answers, L1, L8) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const shop = await approvedShop();
  shop.gut(COOLDOWN);
  shop.gut(ERASURE);

  const [examination] = await examineAll([readLedger(shop.path(LEDGER))], []);
  const typed = answers.values();
  await walk(examination, async () => typed.next().value, { by: 'Ada' }, []);
  expect(log.mock.calls[0][0]).toMatch(/- expect.*toBe\(true\).*\n.*\+ expect.*toBeDefined/);
  expect(await shop.verdicts()).toEqual({ L1, L8 });
});
