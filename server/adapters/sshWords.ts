// What the library's server lacks: words in the packets that have room for them, and one check of its input.
import type { Connection } from 'ssh2';
import { sendPacket } from 'ssh2/lib/protocol/utils.js';

const MESSAGE = { disconnect: 1, debug: 4, banner: 53 };
const NO_MORE_METHODS = 14;
const PROHIBITED = 1;

interface Protocol {
  _packetRW: { write: { allocStart: number; alloc(length: number): Buffer; finalize(packet: Buffer): Buffer } };
  _handlers: { CHANNEL_OPEN: (protocol: Protocol, request: { packetSize: number }) => void };
  channelOpenFail(channel: number, reason: number, description: string): void;
}

interface Internals {
  _protocol: Protocol;
  _sock: { writable: boolean; end(): void };
}

const internalsOf = (connection: Connection): Internals => connection as unknown as Internals;

function whole(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** With an empty language tag after it. */
const words = (text: string): Buffer => Buffer.concat([whole(Buffer.byteLength(text)), Buffer.from(text), whole(0)]);

function send(connection: Connection, type: number, ...parts: Buffer[]): void {
  const { _protocol: protocol, _sock: socket } = internalsOf(connection);
  if (!socket.writable || isEnded(protocol)) return;
  const payload = Buffer.concat([Buffer.of(type), ...parts]);
  const writer = protocol._packetRW.write;
  const start = writer.allocStart;
  const packet = writer.alloc(payload.length);
  packet.set(payload, start);
  sendPacket(protocol, writer.finalize(packet));
}

/** Once the other side has left, the library frees its cipher, and gives the object a `parse` that throws. */
const isEnded = (protocol: Protocol): boolean => Object.hasOwn(protocol, 'parse');

/** Clients show it while they sign in, also without a terminal. */
export function showBanner(connection: Connection, text: string): void {
  send(connection, MESSAGE.banner, words(`${text.replaceAll('\n', '\r\n')}\r\n`));
}

/** The only words that need no channel and end nothing. OpenSSH shows them with `-v`. */
export function sendRemark(connection: Connection, text: string): void {
  send(connection, MESSAGE.debug, Buffer.of(1), words(text));
}

export function disconnectSaying(connection: Connection, text: string): void {
  send(connection, MESSAGE.disconnect, whole(NO_MORE_METHODS), words(text));
  internalsOf(connection)._sock.end();
}

/** `reject` is the library's own, for a channel that the client asked to open. */
export function rejectChannelSaying(connection: Connection, reject: () => void, text: string): void {
  const protocol = internalsOf(connection)._protocol;
  const plain = protocol.channelOpenFail.bind(protocol);
  protocol.channelOpenFail = (channel) => plain(channel, PROHIBITED, text);
  try {
    reject();
  } finally {
    Reflect.deleteProperty(protocol, 'channelOpenFail');
  }
}

/** The library believes the size of packet that a client asks for. With zero, its first write would never end. */
export function requirePacketSize(connection: Connection, smallest: number, onSmaller: () => void): void {
  const handlers = internalsOf(connection)._protocol._handlers;
  const open = handlers.CHANNEL_OPEN;
  handlers.CHANNEL_OPEN = (protocol, request) =>
    request.packetSize < smallest ? onSmaller() : open(protocol, request);
}
