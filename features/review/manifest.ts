import type { ResourceName } from '@contract/endpoints';
import {
  definePage,
  type ExtraTab,
  type Feature,
  type Page,
  type TabOn,
  type WritePreview,
} from '@kit/registry/manifest';

// Auditors keep these pages on a core too, where each says why it cannot serve them.
const shared = { section: 'review', access: { permission: 'audit' } } as const;
const admin = { permission: 'admin' } as const;

const page = (id: Parameters<typeof definePage>[0], name: string, load: Page['load'], keys?: string): Page =>
  definePage(id, { ...shared, path: `/review/${name}`, load, keys });

const APPLICATIONS = ['databases', 'clusters', 'remoteApps'] as const;

const accessTab = <Name extends ResourceName>(
  resource: Name,
  title: ExtraTab['title'] = 'whoCanReach',
): TabOn<Name> => ({
  resource,
  title,
  key: 'EffectiveAccess',
  access: admin,
  load: () => import('./access/AccessTab'),
});

const RULE_FIELDS = ['users', 'user_groups', 'system_users', 'is_active', 'date_start', 'date_expired'];

const deletionsOf = (resources: readonly ResourceName[]): WritePreview['watches'] =>
  Object.fromEntries(resources.map((resource) => [resource, []]));

const HOLDING_ACCESS = ['organisationMembers', 'systemUsers', 'adminUsers', ...APPLICATIONS] as const;

const previews: WritePreview[] = [
  {
    access: admin,
    watches: deletionsOf([
      ...HOLDING_ACCESS,
      'users',
      'groups',
      'assets',
      'nodes',
      'domains',
      'gateways',
      'labels',
      'platforms',
      'commandFilters',
      'commandRules',
      'cloudAccounts',
      'assetPlans',
      'appPlans',
      'gatheringTasks',
    ]),
    load: () => import('./impact/deletionForecast'),
  },
  {
    access: admin,
    watches: {
      ...deletionsOf(HOLDING_ACCESS),
      users: ['groups', 'is_active', 'date_expired'],
      groups: ['users'],
      assets: ['nodes', 'nodes_display', 'is_active', 'protocols'],
      nodes: ['parent'],
      assetPermissions: [...RULE_FIELDS, 'assets', 'nodes', 'actions', 'allows_forwarding'],
      applicationPermissions: [...RULE_FIELDS, 'applications'],
    },
    load: () => import('./impact/accessForecast'),
  },
  { access: admin, watches: { domains: ['assets'] }, load: () => import('./impact/domainForecast') },
];

export const reviewFeature: Feature = {
  texts: ['review', 'audits'],
  sectionPaths: { '/review': 'review' },
  cards: [
    {
      resource: 'assets',
      place: 'top',
      load: () => import(/* webpackChunkName: "assetCards" */ './access/ConnectCard'),
    },
    {
      resource: 'assets',
      place: 'left',
      load: () => import(/* webpackChunkName: "assetCards" */ './access/HoldersCard'),
    },
  ],
  pages: [
    page('effectiveAccess', 'access', () => import('./access/AccessPage'), 'g>r'),
    page('whyNot', 'why-not', () => import('./whyNot/WhyNotPage')),
    page('findings', 'findings', () => import('./findings/FindingsPage')),
    page('ruleTester', 'tester', () => import('./tester/TesterPage')),
    page('timeline', 'timeline', () => import('./timeline/TimelinePage')),
    page('evidence', 'evidence', () => import('./evidence/EvidencePage')),
    definePage('auditPack', {
      section: 'review',
      access: { permission: 'audit', extension: 'auditPack' },
      path: '/review/audit-pack',
      load: () => import('./auditPack/AuditPackPage'),
    }),
  ],
  previews,
  commands: [{ access: shared.access, load: () => import('./commands') }],
  aliases: [
    { title: 'askWhoCanReach', page: 'effectiveAccess', query: { start: 'asset' } },
    { title: 'askWhatCanReach', page: 'effectiveAccess' },
    { title: 'askWhyNot', page: 'whyNot' },
  ],
  tabs: [
    accessTab('users', 'canReach'),
    accessTab('assets'),
    ...APPLICATIONS.map((resource) => accessTab(resource)),
    {
      resource: 'users',
      key: 'Timeline',
      title: 'timeline',
      access: admin,
      load: () => import('./timeline/TimelineTab'),
    },
    {
      resource: 'assets',
      key: 'Timeline',
      title: 'timeline',
      access: { ...admin, extension: 'logIds' },
      load: () => import('./timeline/HostTimelineTab'),
    },
  ],
  actions: [
    {
      resource: 'users',
      access: admin,
      load: async () => ({ default: [(await import('./whyNot/actions')).aboutUser] }),
    },
    {
      resource: 'assets',
      access: admin,
      load: async () => ({ default: [(await import('./whyNot/actions')).aboutAsset] }),
    },
  ],
};
