import { expect, test } from 'vitest';
import { mayEmail } from '../lib/customers.js';

test('a subscriber may be e-mailed', () => {
  expect(mayEmail({ unsubscribed: false })).toBe(true);
});
