import { crud, definePage, defineResource, type Feature, type Page } from '@kit/registry/manifest';

const extension = 'emergencyAccess';

/** Owners and takers come by a link, so the user area has no menu entry for it. */
const reviews = (permission: 'audit' | 'use', section?: 'review'): Page[] =>
  defineResource('emergencyReviews', {
    section,
    access: { permission, extension },
    routes: { list: '/emergency/reviews', detail: '/emergency/reviews/:id' },
    load: () => import('./reviews'),
  });

export const emergencyFeature: Feature = {
  texts: ['emergency', 'assets'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  pages: [
    definePage('emergency', {
      path: '/emergency',
      section: 'emergency',
      access: { permission: 'everyone', extension, emergency: true },
      load: () => import('./EmergencyPage'),
    }),
    ...defineResource('emergencyRules', {
      section: 'permissions',
      access: { permission: 'admin', extension },
      routes: crud('/perms/emergency-rules'),
      load: () => import('./rules'),
    }),
    ...reviews('audit', 'review'),
    ...reviews('use'),
  ],
};
