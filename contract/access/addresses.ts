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

/** The first address of a pattern, and the one after its last. */
function edgesOf(pattern: string): Address[] {
  const [, left = '', separator, right = ''] = /^([^/-]+)(?:([/-])([^/-]+))?$/.exec(pattern) ?? [];
  const first = parseAddress(left.trim());
  if (!first || !parsePattern(pattern)) return [];
  const size = first.toByteArray().length;
  const span = separator === '/' ? 1n << BigInt(size * 8 - Number(right)) : 1n;
  const start = (magnitude(first) / span) * span;
  const last = separator === '-' ? parseAddress(right.trim()) : undefined;
  const bytesOf = (value: bigint): number[] =>
    Array.from({ length: size }, (_, index) => Number((value >> BigInt((size - 1 - index) * 8)) & 0xffn));
  return [start, last ? magnitude(last) + 1n : start + span].map((value) => ipaddr.fromByteArray(bytesOf(value)));
}

/** One address from each stretch within which every one of the patterns answers alike. */
export function sampleAddresses(patterns: readonly string[]): string[] {
  return [...new Set(['0.0.0.0', '::', ...patterns.flatMap(edgesOf).map(String)])];
}

export function isIpAddress(text: string): boolean {
  return parseAddress(text) !== undefined;
}

/** Drops the IPv6 wrapping that a dual-stack socket puts around an IPv4 address. */
export function normaliseAddress(text: string): string {
  return parseAddress(text)?.toString() ?? text;
}

/** What a limit counts by. One IPv6 client has a whole /64 to choose from. */
export function networkOf(text: string): string {
  const address = parseAddress(text);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : normaliseAddress(text);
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
