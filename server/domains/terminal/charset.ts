let gbkCodes: Map<string, number[]> | undefined;

/** Node decodes GBK and cannot encode it, so the table is made by decoding every pair of bytes. */
function readGbkCodes(): Map<string, number[]> {
  const decoder = new TextDecoder('gbk');
  const codes = new Map<string, number[]>();
  for (let first = 0x81; first <= 0xfe; first += 1) {
    for (let second = 0x40; second <= 0xfe; second += 1)
      codes.set(decoder.decode(Uint8Array.of(first, second)), [first, second]);
  }
  return codes;
}

/** Keys as bytes in a platform's character set. One that the set lacks becomes a question mark. */
export function encodeKeys(keys: string, charset: string): Buffer {
  if (charset !== 'gbk') return Buffer.from(keys);
  const codes = (gbkCodes ??= readGbkCodes());
  return Buffer.from([...keys].flatMap((key) => (key < '\x80' ? key.charCodeAt(0) : (codes.get(key) ?? 0x3f))));
}
