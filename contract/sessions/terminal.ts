/** A system user that the caller may connect as. */
export type TerminalLogin = {
  id: string;
  name: string;
  /** Empty when the person has to give one. */
  username: string;
  protocol: string;
  needs_password: boolean;
  needs_approval: boolean;
  can_upload: boolean;
  can_download: boolean;
  /** Why this server cannot connect with it. */
  unavailable?: string;
};

export type TerminalTarget = { id: string; hostname: string; ip: string; logins: TerminalLogin[] };

export type TerminalSize = { columns: number; rows: number };

export const LARGEST_TERMINAL: TerminalSize = { columns: 1000, rows: 500 };

/** How long a shell waits for a page that was reloaded, or has lost its network. */
export const RESUME_SECONDS = 180;

/** Without a system user, the default one is taken. */
export type LoginChoice = { systemUser?: string; username?: string; password?: string };

/** What the person is asked on the way in, such as a host's one-time code. */
export type Question = { text: string; isSecret: boolean };

export type BrowserFrame =
  | ({ type: 'start' } & LoginChoice & Partial<TerminalSize>)
  /** Goes on with a shell. `received` is how many characters of its output the page has. */
  | { type: 'resume'; received: number }
  | { type: 'answer'; text: string }
  | { type: 'input'; data: string }
  | ({ type: 'resize' } & TerminalSize)
  /** How much output has been drawn. The host is held back while too much has not. */
  | { type: 'drawn'; length: number };

export type ServerFrame =
  | { type: 'waiting'; ticket: string; message: string }
  | ({ type: 'question' } & Question)
  /** `id` is that of the session, or of the file connection. */
  | { type: 'ready'; id: string; root?: string }
  | { type: 'output'; data: string }
  /** Output that was drawn before a reload. `position` counts all characters up to its end. */
  | { type: 'restored'; data: string; position: number }
  | ({ type: 'resize' } & TerminalSize)
  | { type: 'ended'; message: string };

export type RemoteFile = {
  name: string;
  kind: 'folder' | 'file' | 'link';
  size: number;
  /** Milliseconds since the epoch. */
  modified: number;
};

/** A recording is in asciicast v2: this header, then one event a line. */
export type CastHeader = { version: 2; width: number; height: number; timestamp: number; title?: string };

/** Output, a new size as `80x24`, or a marker that names a command. Keys are never recorded. */
export type CastEvent = [seconds: number, kind: 'o' | 'r' | 'm', data: string];
