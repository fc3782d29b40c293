import type { Domain } from '../../engine/requests/route';
import { terminalLogins } from './admission';
import { alertSubscribers } from './clearance';
import { addCommand, storeOutput } from './commandLog';
import { filesSocket } from './files/connections';
import {
  addDraft,
  forgetDraft,
  markInterruptedUploads,
  postponeDraft,
  removeDueLeftovers,
  uploadDrafts,
} from './files/drafts';
import { fileRoutes, logFileAttempt, logFileSuccess } from './files/operations';
import { closeInterruptedSessions, downloadReplay, sessionRecording } from './replays';
import { addSession, finishSession, logViewing } from './sessionRecords';
import { resumeSocket, shellSocket, watchSocket } from './sockets';

export const terminalDomain: Domain = {
  models: [uploadDrafts],
  routes: [
    terminalLogins,
    shellSocket,
    resumeSocket,
    watchSocket,
    sessionRecording,
    downloadReplay,
    filesSocket,
    ...fileRoutes,
  ],
  writes: [
    addSession,
    finishSession,
    logViewing,
    addCommand,
    storeOutput,
    alertSubscribers,
    logFileAttempt,
    logFileSuccess,
    addDraft,
    forgetDraft,
    postponeDraft,
  ],
  capabilities: () => ['terminal', 'fileManager', 'ownSessions'],
  start(context) {
    closeInterruptedSessions(context);
    markInterruptedUploads(context);
  },
  everyMinute: removeDueLeftovers,
};
