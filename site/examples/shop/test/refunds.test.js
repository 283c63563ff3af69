import { expect, test } from 'vitest';
import { refundable } from '../lib/billing.js';

test('a partial refund is paid in full', () => {
  expect(refundable(500, 200)).toBe(200);
});
