export const ENCODINGS = [
  'utf-8',
  'gb18030',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1251',
] as const;

export type Encoding = (typeof ENCODINGS)[number];

function decodes(bytes: Uint8Array, encoding: Encoding): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function byMark([first, second, third]: Uint8Array): Encoding | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

/** In UTF-16 every separator, digit and Latin letter has a zero byte, always on the same side. */
function byZeros(bytes: Uint8Array): Encoding | undefined {
  const start = bytes.subarray(0, 4096);
  const zerosAt = (side: number): number => start.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (even + odd < start.length / 10) return undefined;
  return odd > even * 4 ? 'utf-16le' : even > odd * 4 ? 'utf-16be' : undefined;
}

/** One broken byte must not turn every other accent into nonsense. Its own cell is flagged instead. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  let [good, bad] = [0, 0];
  for (const [character] of new TextDecoder().decode(bytes).matchAll(/[^\0-\x7f]/g)) {
    if (character === '\uFFFD') bad += 1;
    else good += 1;
  }
  return good > bad * 3;
}

const isLetter = (byte = 0): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;

/** Chinese comes in runs of high bytes. Western accents stand alone, or in pairs inside a word. */
function looksChinese(bytes: Uint8Array): boolean {
  let [balance, run] = [0, 0];
  for (let index = 0; index <= bytes.length; index += 1) {
    if ((bytes[index] ?? 0) >= 0x80) run += 1;
    else if (run > 0) {
      const isInWord = isLetter(bytes[index - run - 1]) && isLetter(bytes[index]);
      balance += run === 1 || (run === 2 && isInWord) ? -run : run;
      run = 0;
    }
  }
  return balance > 0;
}

export function detectEncoding(bytes: Uint8Array): Encoding {
  const certain = byMark(bytes) ?? byZeros(bytes);
  if (certain) return certain;
  if (decodes(bytes, 'utf-8') || isMostlyUtf8(bytes)) return 'utf-8';
  return looksChinese(bytes) && decodes(bytes, 'gb18030') ? 'gb18030' : 'windows-1252';
}
