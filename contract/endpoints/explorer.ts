export const explorerOperations = {
  /** Takes a list's own filters, with its `resource` and the `zone` whose clock the bars follow. */
  histogram: { method: 'GET', path: '/api/v1/gatehouse/histogram/' },
  /** Takes a `kind`, which is `users` or `assets`, and the `search` that has been typed. */
  loggedNames: { method: 'GET', path: '/api/v1/gatehouse/logged-names/', shows: ['users', 'assets'] },
} as const;
