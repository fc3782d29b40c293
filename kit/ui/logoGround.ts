export type Ground = 'light' | 'dark';

/** Greys from 0 to 255, beyond which ink is too faint on the one ground or the other. */
const TOO_PALE = 200;
const TOO_DEEP = 80;

/** A few stray pixels, such as a highlight, decide nothing. */
const NOTABLE_SHARE = 0.1;

/** The ground that a logo needs, from its RGBA pixels. None where it reads on both, or brings its own. */
export function groundFor(pixels: Uint8ClampedArray): Ground | undefined {
  let ink = 0;
  let pale = 0;
  let deep = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = pixels.subarray(at, at + 4);
    if (alpha < 128) continue;
    const grey = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    ink += 1;
    if (grey > TOO_PALE) pale += 1;
    if (grey < TOO_DEEP) deep += 1;
  }
  const isFilled = ink > (1 - NOTABLE_SHARE) * (pixels.length / 4);
  if (isFilled || Math.max(pale, deep) <= ink * NOTABLE_SHARE) return undefined;
  return pale > deep ? 'dark' : 'light';
}

export function measureGround(image: HTMLImageElement): Ground | undefined {
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width || 1, height || 1).getContext('2d');
  canvas?.drawImage(image, 0, 0, width, height);
  return canvas ? groundFor(canvas.getImageData(0, 0, width || 1, height || 1).data) : undefined;
}
