import type { Feature } from '@kit/registry/manifest';

export const dashboardFeature: Feature = { texts: ['dashboard'], pages: [] };
