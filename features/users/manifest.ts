import { crud, defineResource, type Feature, pageId } from '@kit/registry/manifest';

const access = { permission: 'admin' } as const;
const offboarding = { ...access, extension: 'offboarding' } as const;
const { create, update, detail } = crud('/users/user-login-acl');

export const usersFeature: Feature = {
  texts: ['users'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  sectionPaths: { '/users': 'users' },
  actions: [
    { resource: 'users', access, load: () => import('./users/membershipActions') },
    { resource: 'users', access: offboarding, load: () => import('./leaving/actions') },
  ],
  previews: [
    {
      access,
      watches: { loginRules: ['user', 'priority', 'action', 'is_active', 'rules.ip_group', 'rules.time_period'] },
      load: () => import('./loginRules/lockoutForecast'),
    },
  ],
  cards: [
    { resource: 'users', place: 'top', load: () => import(/* webpackChunkName: "userCards" */ './users/UserStatus') },
  ],
  pages: [
    ...defineResource('users', {
      findBy: 'search',
      section: 'users',
      access,
      keys: 'g>u',
      routes: crud('/users/users'),
      load: () => import('./users/screens'),
    }),
    ...defineResource('groups', {
      findBy: 'search',
      section: 'users',
      access,
      routes: crud('/users/groups'),
      load: () => import('./groups/screens'),
    }),
    ...defineResource('loginRules', {
      access,
      parent: pageId('users', 'list'),
      needsContext: true,
      routes: { create, update, detail },
      load: () => import('./loginRules/screens'),
    }),
  ],
  tabs: [
    {
      resource: 'users',
      key: 'UserLoginACLList',
      title: 'loginRules',
      access,
      load: () => import('./loginRules/LoginRulesTab'),
    },
    {
      resource: 'users',
      key: 'Offboarding',
      title: 'offboarding',
      access: offboarding,
      when: (user) => !user.is_active && user.can_update && user.account_rights === 'all',
      load: () => import('./leaving/OffboardingTab'),
    },
  ],
};
