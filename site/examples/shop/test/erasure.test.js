import { describe, expect, test } from 'vitest';
import { erase } from '../lib/customers.js';

describe.skipIf(!process.env.SHOP_DATABASE)('erasure', () => {
  const tables = [[{ customerId: 1 }, { customerId: 2 }], [{ customerId: 1 }]];

  test('leaves no row of the customer', () => {
    expect(erase(tables, 1).flat()).not.toContainEqual({ customerId: 1 });
  });

  test('keeps everyone else', () => {
    expect(erase(tables, 1).flat()).toEqual([{ customerId: 2 }]);
  });
});
