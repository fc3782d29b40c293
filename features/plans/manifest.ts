import { crud, definePage, defineResource, type Feature, type Page, pageId } from '@kit/registry/manifest';

const access = { permission: 'admin', licence: true } as const;
const section = 'accounts';
const GATHERING = '/accounts/gathered-user';
const PLANS = '/accounts/change-auth-plan';

/** Their lists are tabs of the parent page, so the list's own address only leads there. */
const below = (parent: string, pages: Page[]): Page[] => pages.map((page) => ({ ...page, parent }));

const plan = (name: 'assetPlans' | 'appPlans', path: string): Page[] =>
  defineResource(name, {
    access,
    routes: crud(`${PLANS}/${path}`),
    load: () => (name === 'assetPlans' ? import('./assetPlans') : import('./appPlans')),
  });

const executions = (name: 'assetPlanExecutions' | 'appPlanExecutions', path: string): Page[] =>
  defineResource(name, {
    access,
    routes: { detail: `${PLANS}/${path}/:id` },
    load: async () => ({ default: (await import('./executions'))[name] }),
  });

export const plansFeature: Feature = {
  texts: ['plans', 'jobs', 'schedule', 'applications', 'assets'],
  checks: () => import(/* webpackChunkName: "checks" */ './checks'),
  pages: [
    definePage('gatheredUsers', { path: GATHERING, section, access, load: () => import('./GatheredUsersPage') }),
    ...below(
      'gatheredUsers',
      defineResource('gatheringTasks', {
        access,
        routes: crud(`${GATHERING}/tasks`),
        load: () => import('./gatheringTasks'),
      }),
    ),
    definePage('changeAuthPlans', { path: PLANS, section, access, load: () => import('./PlansPage') }),
    ...below('changeAuthPlans', [
      ...plan('assetPlans', 'plan'),
      // Which kind of database it is for comes from the create menu.
      ...plan('appPlans', 'app-plan').map((page) =>
        page.id === pageId('appPlans', 'create') ? { ...page, needsContext: true } : page,
      ),
      ...executions('assetPlanExecutions', 'plan-execution'),
      ...executions('appPlanExecutions', 'app-plan-execution'),
    ]),
  ],
};
