import { crud, defineResource, type Feature } from '@kit/registry/manifest';

export const organisationsFeature: Feature = {
  texts: ['organisations'],
  sectionPaths: { '/xpack': 'platform' },
  pages: defineResource('organisations', {
    section: 'platform',
    access: { permission: 'superAdmin', licence: true },
    keys: 'g>o',
    routes: crud('/xpack/orgs'),
    load: () => import('./organisations/screens'),
  }),
};
