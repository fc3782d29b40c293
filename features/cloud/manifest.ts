import type { Feature } from '@kit/registry/manifest';

export const cloudFeature: Feature = { texts: ['cloud'], pages: [] };
