import { benchProve } from '../prove.mjs';
import { ratio, time } from '../table.mjs';

export async function measure() {
  const rows = (await benchProve()).map(({ name, seconds, baselineSeconds }) => ({
    Run: name,
    '`prove`': time({ seconds }),
    'The bare runner': time({ seconds: baselineSeconds }),
    Ratio: ratio({ seconds }, { seconds: baselineSeconds }),
  }));
  return { title: '`prove`', rows };
}
