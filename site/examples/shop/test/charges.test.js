import { expect, test } from 'vitest';
import { chargeOnce } from '../lib/billing.js';

test('a retried order is charged once', () => {
  const first = chargeOnce(new Map(), 'order-1', 500);
  expect([...chargeOnce(first, 'order-1', 900).values()]).toEqual([500]);
});
