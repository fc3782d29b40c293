import type { Domain } from '../../engine/requests/route';
import { terminalLogins } from './admission';
import { filesSocket } from './files/connections';
import { markInterruptedUploads, removeDueLeftovers, uploadDrafts } from './files/drafts';
import { fileRoutes } from './files/operations';
import { closeInterruptedSessions, downloadReplay, sessionRecording } from './replays';
import { shellSocket, watchSocket } from './sockets';

export const terminalDomain: Domain = {
  models: [uploadDrafts],
  routes: [terminalLogins, shellSocket, watchSocket, sessionRecording, downloadReplay, filesSocket, ...fileRoutes],
  capabilities: () => ['terminal', 'fileManager', 'ownSessions'],
  start(context) {
    closeInterruptedSessions(context);
    markInterruptedUploads(context);
  },
  everyMinute: removeDueLeftovers,
};
