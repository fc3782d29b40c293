import { DETAIL_PATHS, REQUEST_PATHS } from '@contract/tickets/ticketPages';
import type { Access } from '@kit/registry/access';
import { definePage, defineResource, type Feature, type Page, pageId } from '@kit/registry/manifest';

const parent = pageId('tickets', 'list');

const adminArea: Access = { permission: 'audit', licence: true };
const userArea: Access = { permission: 'use', licence: true, setting: 'TICKETS_ENABLED' };

/** The screens are the same in both areas. Each has its own path for the list, and forwards the other's to it. */
function pagesOf(access: Access, list: string, otherList: string): Page[] {
  const request = (id: 'requestAssets' | 'requestApplications', path: string): Page =>
    definePage(id, { path, access, parent, load: async () => ({ default: (await import('./request/forms'))[id] }) });
  const unlisted = (path: string, screen: Page['load']): Page => ({
    id: path,
    path,
    access,
    parent,
    needsContext: true,
    load: screen,
    title: { key: 'detail', noun: 'tickets.noun' },
  });
  return [
    ...defineResource('tickets', {
      access,
      keys: 'g>t',
      hasOwnQuery: true,
      findBy: 'title',
      routes: { list, detail: DETAIL_PATHS.general },
      load: () => import('./screens'),
    }),
    definePage('approvalQueue', {
      path: '/tickets/queue',
      access,
      parent,
      keys: 'g>q',
      load: () => import('./queue/QueuePage'),
    }),
    {
      ...request('requestAssets', REQUEST_PATHS.apply_asset),
      title: { key: 'requestAccess' },
      ...(access === userArea && { section: 'requestAccess', parent: undefined }),
    },
    request('requestApplications', REQUEST_PATHS.apply_application),
    ...[...new Set(Object.values(DETAIL_PATHS))]
      .filter((path) => path !== DETAIL_PATHS.general)
      .map((path) => unlisted(path, () => import('./detail/TicketPage'))),
    unlisted(otherList, () => import('./ToList')),
  ];
}

const flows = {
  parent,
  access: { permission: 'superAdmin', licence: true },
  load: () => import('./flows/screens'),
} as const;

export const ticketsFeature: Feature = {
  texts: ['tickets'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  pages: [
    ...pagesOf(adminArea, '/tickets/tickets', '/tickets'),
    ...pagesOf(userArea, '/tickets', '/tickets/tickets'),
    definePage('myRequests', {
      path: '/tickets/mine',
      access: userArea,
      section: 'myRequests',
      load: () => import('./MyRequests'),
    }),
    ...defineResource('ticketFlows', {
      ...flows,
      needsContext: true,
      routes: {
        detail: '/tickets/tickets/flow/:id',
        update: '/tickets/flows/:id/update',
        create: '/tickets/flows/create',
      },
    }),
  ],
  commands: [{ access: { ...userArea, permission: 'everyone' }, load: () => import('./request/commands') }],
  aliases: [{ title: 'requestAssets', page: 'requestAssets' }],
  parts: [
    {
      id: 'tickets',
      place: 'header',
      access: { ...userArea, permission: 'everyone' },
      load: () => import('./HeaderLink'),
    },
  ],
};
