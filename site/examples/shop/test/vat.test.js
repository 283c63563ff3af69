import { expect, test } from 'vitest';
import { vatCents } from '../lib/billing.js';

test('whole cents stay as they are', () => {
  expect(vatCents(1000, 20)).toBe(200);
});

test('half a cent rounds up', () => {
  expect(vatCents(1005, 10)).toBe(101);
});
