import { typed } from './declaration';

const own = '/api/v1/gatehouse/ssh';

export type SshCommand = { system_user: string; command: string };

export const sshOperations = {
  /** One for each of the caller's accounts on the asset, the default first. */
  sshCommands: {
    method: 'GET',
    path: `${own}/assets/:asset/commands/`,
    answer: typed<{ fingerprint: string; commands: SshCommand[] }>(),
  },
  sshConfig: { method: 'GET', path: `${own}/config/` },
} as const;
