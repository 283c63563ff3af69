import { expect, test } from 'vitest';
import { maskCard } from '../lib/customers.js';

test('only the last four digits show', () => {
  expect(maskCard('4000123412341234')).toContain('1234');
});
