import { ADMINS, type Route } from '../support/routes';

export const routes: Route[] = [{ path: '/templates', roles: ADMINS }];
