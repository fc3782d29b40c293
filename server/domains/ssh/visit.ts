import type { Duplex } from 'node:stream';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Context } from '../../engine/requests/context';

/** Where somebody wants to go. It is no leave to go there: admission judges it for each channel. */
export interface Target {
  assetId: string;
  systemUserId: string;
  /** The account that they typed, for a system user that leaves the name to them. */
  username?: string;
}

/** A shell's channel with a terminal, lent to the picker. */
export interface PickerScreen {
  stream: Duplex;
  size(): TerminalSize;
  /** Returns what stops the listening. */
  onResize(listener: () => void): () => void;
}

/** One SSH connection whose user has signed in. */
export interface Visit {
  /** As the user, with their address and language. */
  context: Context;
  /** Aborts when the connection ends, which the listener sees to once the user may no longer be signed in. */
  closed: AbortSignal;
  /** Whether the connection names a host. If it does not, a `tcpip` request is a jump, and the listener answers it. */
  namesHost: boolean;
  /**
   * The host that the connection names, or else the one that the user picks on `screen`; undefined if they leave the
   * picker. The stream is paused afterwards, with what was typed ahead still in it. Rejects with a `Refusal`, which may
   * have several lines, when the name fits no host or several, or when there is neither a name nor a screen.
   */
  target(screen?: PickerScreen): Promise<Target | undefined>;
}
