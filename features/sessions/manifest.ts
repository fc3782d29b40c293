import { SERVER_PAGES } from '@contract/api/http';
import { definePage, defineResource, type Feature } from '@kit/registry/manifest';

const audit = { permission: 'audit' } as const;
const superAdmin = { permission: 'superAdmin' } as const;
const link = { access: { permission: 'admin' }, section: 'sessions' } as const;

const storageRoutes = (kind: string): Record<'create' | 'update', string> => ({
  create: `/terminal/storages/${kind}-storage/create`,
  update: `/terminal/storages/${kind}-storage/:id/update`,
});

export const sessionsFeature: Feature = {
  texts: ['sessions'],
  sectionPaths: { '/terminal': 'sessions' },
  cards: [
    { resource: 'assets', place: 'right', load: () => import('./sessions/RecentSessions') },
    { resource: 'users', place: 'right', load: () => import('./sessions/RecentSessions') },
  ],
  pages: [
    ...defineResource('sessions', {
      hasOwnQuery: true,
      section: 'sessions',
      access: audit,
      keys: 'g>n',
      routes: { list: '/terminal/sessions', detail: '/terminal/sessions/:id' },
      load: () => import('./sessions/screens'),
    }),
    ...defineResource('commands', {
      hasOwnQuery: true,
      section: 'sessions',
      access: audit,
      routes: { list: '/terminal/commands' },
      load: () => import('./commands/screens'),
    }),
    ...defineResource('output', {
      hasOwnQuery: true,
      section: 'sessions',
      access: { ...audit, extension: 'outputSearch' },
      routes: { list: '/terminal/output' },
      load: () => import('./output/screens'),
    }),
    ...defineResource('terminals', {
      section: 'sessions',
      access: superAdmin,
      routes: { list: '/terminal/terminal', detail: '/terminal/terminal/:id', update: '/terminal/terminal/:id/update' },
      load: () => import('./terminals/screens'),
    }),
    definePage('storages', {
      path: '/terminal/storages',
      access: superAdmin,
      parent: 'terminals.list',
      load: () => import('./storages/StoragesPage'),
    }),
    ...defineResource('replayStorages', {
      access: superAdmin,
      parent: 'terminals.list',
      routes: storageRoutes('replay'),
      load: async () => ({ default: (await import('./storages/forms')).replayStorageScreens }),
    }),
    ...defineResource('commandStorages', {
      access: superAdmin,
      parent: 'terminals.list',
      routes: storageRoutes('command'),
      load: async () => ({ default: (await import('./storages/forms')).commandStorageScreens }),
    }),
    definePage('systemMonitor', {
      path: '/xpack/system-monitor',
      access: { ...superAdmin, licence: true },
      section: 'platform',
      load: () => import('./terminals/SystemMonitor'),
    }),
  ],
  links: [
    {
      ...link,
      id: 'adminTerminal',
      title: { key: 'webTerminal' },
      href: SERVER_PAGES.webTerminal,
      service: 'terminal',
    },
    {
      ...link,
      id: 'adminFiles',
      title: { key: 'fileManager' },
      href: SERVER_PAGES.fileManager,
      service: 'fileManager',
    },
  ],
  aliases: [
    { title: 'onlineSessions', page: 'sessions.list', query: { activeTab: 'OnlineList' } },
    { title: 'offlineSessions', page: 'sessions.list', query: { activeTab: 'OfflineList' } },
    { title: 'dangerousCommands', page: 'commands.list', query: { risk_level: 5 } },
    { title: 'replayStorages', page: 'storages', query: { activeTab: 'ReplayStorage' } },
    { title: 'commandStorages', page: 'storages', query: { activeTab: 'CommandStorage' } },
  ],
};
