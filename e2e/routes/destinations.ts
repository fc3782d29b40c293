import { crud, type Route } from '../support/routes';

export const routes: Route[] = crud('/audits/destinations', 'Destinations', '/gatehouse/destinations/', {
  roles: ['admin'],
  onCore: 'absent',
});
