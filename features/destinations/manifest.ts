import { crud, defineResource, type Feature } from '@kit/registry/manifest';

export const destinationsFeature: Feature = {
  texts: ['destinations'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  pages: defineResource('destinations', {
    section: 'audits',
    access: { permission: 'superAdmin', extension: 'destinations' },
    routes: crud('/audits/destinations'),
    load: () => import('./screens'),
  }),
};
