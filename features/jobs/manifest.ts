import type { Feature } from '@kit/registry/manifest';

export const jobsFeature: Feature = { texts: ['jobs'], pages: [] };
