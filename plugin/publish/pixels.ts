import type { Sharp, SharpOptions } from 'sharp';

/** Red, green, blue and alpha, row by row. */
export interface Pixels {
  bytes: Buffer;
  width: number;
  height: number;
}

export interface Layer extends Pixels {
  left: number;
  top: number;
}

/** A native addon, loaded only when a card is drawn. */
async function image(input: Buffer | SharpOptions, options?: SharpOptions): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  return Buffer.isBuffer(input) ? sharp(input, options) : sharp(input);
}

export async function pixelsOf(source: Buffer | SharpOptions): Promise<Pixels> {
  const { data, info } = await (await image(source)).raw().toBuffer({ resolveWithObject: true });
  return { bytes: data, width: info.width, height: info.height };
}

export async function pngOf({ bytes, width, height }: Pixels): Promise<Buffer> {
  const picture = await image(bytes, { raw: { width, height, channels: 4 } });
  return picture.removeAlpha().png({ compressionLevel: 3 }).toBuffer();
}

/** Over an opaque picture. sharp's `composite` takes twice as long as all the rest of a card. */
export function overlaid(picture: Pixels, layers: Layer[]): Pixels {
  const bytes = Buffer.from(picture.bytes);
  for (const { bytes: ink, width, height, left, top } of layers) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const from = 4 * (y * width + x);
        const share = (ink[from + 3] ?? 0) / 255;
        if (share === 0) continue;
        const to = 4 * ((top + y) * picture.width + left + x);
        for (let channel = 0; channel < 3; channel++) {
          const under = bytes[to + channel] ?? 0;
          bytes[to + channel] = Math.round(under + ((ink[from + channel] ?? 0) - under) * share);
        }
      }
    }
  }
  return { ...picture, bytes };
}
