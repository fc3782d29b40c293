import { crud, EVERYONE, type Route } from '../support/routes';

const onCore = 'absent';

export const routes: Route[] = [
  { path: '/users/group-mappings', title: 'Group mappings', roles: ['admin'], onCore },
  ...crud('/perms/emergency-rules', 'Emergency rules', '/gatehouse/emergency/rules/', { onCore }),
  // The demo's rule names this one alone.
  { path: '/emergency', title: 'Emergency access', roles: ['user'], onCore },
  { path: '/emergency/reviews', roles: EVERYONE, onCore },
  { path: '/emergency/reviews/:id', records: '/gatehouse/emergency/reviews/', roles: EVERYONE, onCore },
];
