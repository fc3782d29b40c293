import { ADMINS, AUDITORS, crud, EVERYONE, type Route } from '../support/routes';

const onCore = 'absent';

export const routes: Route[] = [
  ...crud('/review/campaigns', 'Review campaigns', '/gatehouse/campaigns/', { onCore }).map((route) => ({
    ...route,
    roles: /(create|update)$/.test(route.path) ? ADMINS : AUDITORS,
  })),
  { path: '/my-reviews', roles: EVERYONE, onCore },
];
