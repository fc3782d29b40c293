import { SERVER_PAGES } from '@contract/api/http';
import { definePage, type Feature } from '@kit/registry/manifest';

/** The area that the console was last in says nothing here. The server decides who gets what. */
const bare = { access: { permission: 'everyone' }, isBare: true } as const;

/** These pages lie outside the console's base, where a core has its own. Only the embedded server serves them. */
export const terminalPages: Feature = {
  texts: ['terminal', 'sessions'],
  pages: [
    definePage('webTerminal', {
      ...bare,
      path: SERVER_PAGES.webTerminal,
      load: async () => ({ default: (await import('./workbench/Workbench')).TerminalPage }),
    }),
    definePage('fileManager', {
      ...bare,
      path: SERVER_PAGES.fileManager,
      load: async () => ({ default: (await import('./workbench/Workbench')).FilesPage }),
    }),
    definePage('sessionReplay', { ...bare, path: SERVER_PAGES.replay, load: () => import('./replay/ReplayPage') }),
    definePage('sessionMonitor', { ...bare, path: SERVER_PAGES.monitor, load: () => import('./MonitorPage') }),
  ],
};
