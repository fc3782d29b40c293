import type { Outlet } from '../../../../adapters/sshChannels';
import type { HostEnd } from '../hostEnd';
import { type Field, MalformedPacket, Packet, packetOf, SftpFailure, TYPE } from './sftpPackets';

/** Requests that the host has not answered. OpenSSH's client keeps to 64. */
const MOST_UNANSWERED = 1024;

type OnAnswer = (answer: Packet) => Promise<void> | void;

/** The host's SFTP server, which answers the client's requests and, between them, ours. */
export class SftpHost {
  private readonly unanswered = new Map<number, OnAnswer>();
  private onVersion: OnAnswer | undefined;
  private onRoom: (() => void) | undefined;

  constructor(
    private readonly host: HostEnd,
    private readonly user: Outlet,
  ) {}

  /** Until the host's output ends. */
  async readAnswers(): Promise<void> {
    for (let answer = await Packet.from(this.host.output); answer; answer = await Packet.from(this.host.output)) {
      const isVersion = answer.type === TYPE.version;
      const onAnswer = isVersion ? this.onVersion : this.unanswered.get(answer.id);
      if (!onAnswer) throw new MalformedPacket();
      if (!isVersion) this.unanswered.delete(answer.id);
      await onAnswer(answer);
      this.onRoom?.();
    }
  }

  greet(version: number): Promise<Packet> {
    return new Promise((resolve) => {
      this.onVersion = resolve;
      void this.host.input.write(packetOf(TYPE.init, version));
    });
  }

  /** Sends on a request of the client's, which gets the answer after `look` has seen it. */
  async pass(id: number, pieces: Buffer[], look?: OnAnswer): Promise<void> {
    while (this.unanswered.size >= MOST_UNANSWERED) await this.anAnswer();
    // A second request of the same number could be given the first one's answer.
    if (this.unanswered.has(id)) throw new MalformedPacket();
    this.unanswered.set(id, async (answer) => {
      await look?.(answer);
      await this.user.write(...answer.pieces);
    });
    await this.host.input.write(...pieces);
  }

  /** The client's requests wait meanwhile, so any number that is free now stays free. Rejects with a failed status. */
  async ask(type: number, ...fields: Field[]): Promise<Packet> {
    let id = 0;
    while (this.unanswered.has(id)) id += 1;
    const answer = await new Promise<Packet>((resolve) => {
      this.unanswered.set(id, resolve);
      void this.host.input.write(packetOf(type, id, ...fields));
    });
    if (answer.type !== TYPE.status) return answer;
    const code = answer.number();
    throw new SftpFailure(code, answer.hasMore ? Buffer.from(answer.string(), 'latin1').toString() : '');
  }

  /** OpenSSH's server drops what it has not answered once its input ends. */
  async allAnswered(): Promise<void> {
    while (this.unanswered.size > 0) await this.anAnswer();
  }

  private anAnswer(): Promise<void> {
    return new Promise((resolve) => (this.onRoom = resolve));
  }
}
