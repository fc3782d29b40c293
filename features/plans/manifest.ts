import type { Feature } from '@kit/registry/manifest';

export const plansFeature: Feature = { texts: ['plans'], pages: [] };
