import type { LoginChoice, TerminalLogin, TerminalTarget } from '@contract/sessions/terminal';

export type TabKind = 'shell' | 'files';

/** What it takes to go on with a shell after a reload. It holds no secret. */
export interface RunningShell {
  session: string;
  systemUser: string;
  username?: string;
}

export interface WorkbenchTab {
  key: string;
  kind: TabKind;
  asset: string;
  /** Unknown until the server has answered, for a tab that a link opened. */
  hostname?: string;
  /** Set where there is nothing left to choose but a password. */
  systemUser?: string;
  running?: RunningShell;
}

/** What a tab's content gets once it is settled whom to connect as. */
export interface ConnectionProps {
  target: TerminalTarget;
  login: TerminalLogin;
  choice: LoginChoice;
  isActive: boolean;
  /** The session to go on with. */
  session?: string;
  /** Names the shell's session while that runs. */
  onSession: (id: string | undefined) => void;
  onReconnect: () => void;
  /** Opens another tab on the same host. */
  onOpen: (kind: TabKind) => void;
}
