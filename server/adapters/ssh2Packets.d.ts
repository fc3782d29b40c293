/** What the library sends each of its own packets with. */
declare module 'ssh2/lib/protocol/utils.js' {
  export function sendPacket(protocol: object, packet: Buffer): void;
}
