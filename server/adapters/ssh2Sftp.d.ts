/** The library speaks SFTP only to a subsystem. These are the parts of its class that tie it to that channel. */
declare module 'ssh2/lib/protocol/SFTP.js' {
  import { EventEmitter } from 'node:events';

  export class SFTP extends EventEmitter {
    constructor(client: object, channel: object, settings: object);
    push(data: Buffer | null): void;
    _init(): void;
  }
}
