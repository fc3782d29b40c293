import type { Feature } from '@kit/registry/manifest';

export const sessionsFeature: Feature = { texts: ['sessions'], pages: [] };
