import type { Histogram } from '../api/histogram';
import type { LoggedName } from '../sessions/logs';
import { typed } from './declaration';

export const explorerOperations = {
  /** Takes a list's own filters, with its `resource` and the `zone` whose clock the bars follow. */
  histogram: { method: 'GET', path: '/api/v1/gatehouse/histogram/', answer: typed<Histogram>() },
  /** Takes a `kind`, which is `users` or `assets`, and the `search` that has been typed. */
  loggedNames: {
    method: 'GET',
    path: '/api/v1/gatehouse/logged-names/',
    answer: typed<LoggedName[]>(),
    shows: ['users', 'assets'],
  },
} as const;
