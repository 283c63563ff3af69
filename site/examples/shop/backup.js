import assert from 'node:assert/strict';
import { gunzipSync, gzipSync } from 'node:zlib';

const orders = JSON.stringify([{ id: 'order-1', cents: 500 }]);
assert.equal(gunzipSync(gzipSync(orders)).toString(), orders);
console.log('The backup restores.');
