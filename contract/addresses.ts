import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Matcher = (address: Address) => boolean;

/** Strict on IPv4: the library alone would also read `127.1` and octal parts. */
function parseAddress(text: string): Address | undefined {
  return ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text) ? ipaddr.process(text) : undefined;
}

function magnitude(address: Address): bigint {
  return address.toByteArray().reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
}

function parseBlock(base: string, prefix: string): Matcher | undefined {
  const network = parseAddress(base);
  if (!network || !/^\d{1,3}$/.test(prefix) || Number(prefix) > network.toByteArray().length * 8) return undefined;
  return (address) => address.kind() === network.kind() && address.match(network, Number(prefix));
}

function parseRange(firstText: string, lastText: string): Matcher | undefined {
  const first = parseAddress(firstText);
  const last = parseAddress(lastText);
  if (!first || first.kind() !== last?.kind() || magnitude(first) > magnitude(last)) return undefined;
  return (address) =>
    address.kind() === first.kind() && magnitude(address) >= magnitude(first) && magnitude(address) <= magnitude(last);
}

function parsePattern(pattern: string): Matcher | undefined {
  if (pattern === '*') return () => true;
  const [, left = '', separator, right = ''] = /^([^/-]+)(?:([/-])([^/-]+))?$/.exec(pattern) ?? [];
  if (separator === '/') return parseBlock(left, right);
  return parseRange(left.trim(), separator ? right.trim() : left);
}

export function isIpAddress(text: string): boolean {
  return parseAddress(text) !== undefined;
}

/** Drops the IPv6 wrapping that a dual-stack socket puts around an IPv4 address. */
export function normaliseAddress(text: string): string {
  return parseAddress(text)?.toString() ?? text;
}

export function isHostName(text: string): boolean {
  const labels = text.replace(/\.$/, '').split('.');
  // A name that ends in digits alone is a mistyped address.
  return labels.every((label) => /^(?!-)[\p{L}\d_-]{1,63}(?<!-)$/u.test(label)) && !/^\d+$/.test(labels.at(-1) ?? '');
}

/** A pattern is `*`, an address, a CIDR block or `first-last`. */
export function isAddressPattern(pattern: string): boolean {
  return parsePattern(pattern) !== undefined;
}

export function matchesAddress(patterns: readonly string[], text: string): boolean {
  const address = parseAddress(text);
  return patterns.some((pattern) => pattern === '*' || (address !== undefined && parsePattern(pattern)?.(address)));
}
