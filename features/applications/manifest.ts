import { crud, defineResource, type Feature } from '@kit/registry/manifest';

const section = 'applications';
const access = { permission: 'admin' } as const;

export const applicationsFeature: Feature = {
  texts: ['applications'],
  sectionPaths: { '/applications': section },
  pages: [
    ...defineResource('remoteApps', {
      findBy: 'search',
      section,
      access: { ...access, licence: true },
      routes: crud('/applications/remote-apps'),
      load: () => import('./remoteApps/screens'),
    }),
    ...defineResource('databases', {
      findBy: 'search',
      section,
      access,
      routes: crud('/applications/databases'),
      load: () => import('./databases/screens'),
    }),
    ...defineResource('clusters', {
      findBy: 'search',
      section,
      access,
      routes: crud('/applications/kubernetes'),
      load: () => import('./clusters/screens'),
    }),
  ],
};
