import { expect, test } from 'vitest';
import { inCooldown } from '../lib/billing.js';

test('the first day is in the cooldown', () => {
  expect(inCooldown(0)).toBe(true);
});

test('the boundary day is in the cooldown', () => {
  expect(inCooldown(14)).toBe(true);
});

test('the day after is not', () => {
  expect(inCooldown(15)).toBe(false);
});
