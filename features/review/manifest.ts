import type { Feature } from '@kit/registry/manifest';

export const reviewFeature: Feature = { texts: ['review'], pages: [] };
