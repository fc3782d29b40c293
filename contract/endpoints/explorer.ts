export const explorerOperations = {
  /** Takes a list's own filters, with its `resource` and the `zone` whose clock the bars follow. */
  histogram: { method: 'GET', path: '/api/v1/gatehouse/histogram/' },
} as const;
