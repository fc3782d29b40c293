import type { SessionKind } from '@contract/sessions/sessions';
import { HostFailure } from '../../hosts/failure';
import type { HostChannel } from '../../terminal/hostChannels';
import { HostLink } from '../../terminal/hostLink';

/** A stock sshd carries ten on one connection. One stays free, for what ends the commands of a terminated session. */
const MOST_ON_A_LINK = 9;

interface Carrier {
  link: Promise<HostLink>;
  channels: number;
  hasCarried: boolean;
}

/** Starts channels on one connection to the host, and on further ones once the host takes no more there. */
export class Links {
  private readonly carriers = new Set<Carrier>();
  private most = MOST_ON_A_LINK;

  constructor(private readonly first: HostLink) {
    this.carriers.add({ link: Promise.resolve(first), channels: 0, hasCarried: false });
  }

  async start(kind: SessionKind, open: (link: HostLink) => Promise<HostChannel>): Promise<HostChannel> {
    const full = new Set<Carrier>();
    for (;;) {
      const carrier =
        [...this.carriers].find((each) => each.channels < this.most && !full.has(each)) ?? this.addCarrier(kind);
      const others = carrier.channels;
      carrier.channels += 1;
      try {
        const started = await open(await carrier.link);
        carrier.hasCarried = true;
        if (started.channel.readableEnded) carrier.channels -= 1;
        else started.channel.once('end', () => void started.exit.then(() => (carrier.channels -= 1)));
        return started;
      } catch (error) {
        carrier.channels -= 1;
        const isFull = error instanceof HostFailure && error.kind === 'noChannel' && (others > 0 || carrier.hasCarried);
        if (!isFull) throw error;
        this.most = Math.min(this.most, Math.max(others, 1));
        full.add(carrier);
      }
    }
  }

  private addCarrier(kind: SessionKind): Carrier {
    const carrier = { link: HostLink.open(this.first.pass, kind, this.first.closed), channels: 0, hasCarried: false };
    const drop = (): void => void this.carriers.delete(carrier);
    this.carriers.add(carrier);
    carrier.link.then((link) => {
      link.isBusy = (): boolean => carrier.channels > 0;
      link.closed.addEventListener('abort', drop);
    }, drop);
    return carrier;
  }
}
