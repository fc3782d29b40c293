import { ADMINS, AUDITORS, EVERYONE, type Route } from '../support/routes';

const onCore = 'absent';
const records = '/gatehouse/campaigns/';

export const routes: Route[] = [
  { path: '/review/campaigns', title: 'Review campaigns', roles: AUDITORS, onCore },
  { path: '/review/campaigns/:id', records, roles: AUDITORS, onCore },
  { path: '/review/new-campaign', roles: ADMINS, onCore },
  { path: '/review/campaigns/:id/update', records, roles: ADMINS, onCore },
  { path: '/my-reviews', roles: EVERYONE, onCore },
];
