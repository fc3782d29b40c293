import { crud, definePage, defineResource, type Feature, type Screens } from '@kit/registry/manifest';

const extension = 'reviewCampaigns';
const anybody = { permission: 'everyone', extension } as const;
const { list, detail, update } = crud('/review/campaigns');
// Beneath the list, an auditor's detail page would take it for an id.
const create = '/review/new-campaign';
const load = (): Promise<{ default: Screens }> => import('./screens');

export const campaignsFeature: Feature = {
  texts: ['campaigns'],
  pages: [
    ...defineResource('campaigns', {
      section: 'review',
      access: { permission: 'audit', extension },
      routes: { list, detail },
      load,
    }),
    ...defineResource('campaigns', { access: { permission: 'admin', extension }, routes: { create, update }, load }),
    definePage('reviewQueue', { path: '/my-reviews', access: anybody, keys: 'g>v', load: () => import('./QueuePage') }),
  ],
  parts: [{ id: 'reviews', place: 'header', access: anybody, load: () => import('./HeaderLink') }],
};
