import { isHostName, isIpAddress } from '../access/addresses';
import { HIGHEST_PORT } from '../assets/protocols';

/** Reads `host`, `host:port`, an IPv6 address, or `[address]:port`. */
export function readSshAddress(text: string): { host: string; port?: number } | undefined {
  if (isIpAddress(text)) return { host: text };
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([^:]+))(?::(\d{1,5}))?$/.exec(text) ?? [];
  const host = bracketed ?? plain ?? '';
  const port = digits === undefined ? undefined : Number(digits);
  const isPort = port === undefined || (port >= 1 && port <= HIGHEST_PORT);
  return isPort && (isIpAddress(host) || isHostName(host)) ? { host, port } : undefined;
}
