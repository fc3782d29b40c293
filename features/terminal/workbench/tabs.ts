import type { LoginChoice, TerminalLogin, TerminalTarget } from '@contract/sessions/terminal';

export type TabKind = 'shell' | 'files';

export interface WorkbenchTab {
  key: string;
  kind: TabKind;
  asset: string;
  /** Unknown until the server has answered, for a tab that a link opened. */
  hostname?: string;
  /** Set where there is nothing left to choose but a password. */
  systemUser?: string;
}

/** What a tab's content gets once it is settled whom to connect as. */
export interface ConnectionProps {
  target: TerminalTarget;
  login: TerminalLogin;
  choice: LoginChoice;
  isActive: boolean;
  onReconnect: () => void;
  /** Opens another tab on the same host. */
  onOpen: (kind: TabKind) => void;
}
