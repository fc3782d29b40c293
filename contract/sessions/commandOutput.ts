const BASE64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

/** What no terminal prints: bytes that are no UTF-8, and controls other than the bell, layout and escapes. */
const UNPRINTABLE = /[\0-\x06\x0e-\x1a\x1c-\x1f\x7f-\x9f\ufffd]/;

/**
 * A core stores a command's output as its connector sent it: in base64 as its API asks, or plain. Gives the text that
 * it stands for, or nothing where it is no base64 of a text, as with `root`.
 */
export function decodeOutput(stored: string): string | undefined {
  if (!stored || !BASE64.test(stored)) return undefined;
  const text = new TextDecoder().decode(Uint8Array.from(atob(stored), (byte) => byte.charCodeAt(0)));
  return UNPRINTABLE.test(text) ? undefined : text;
}
