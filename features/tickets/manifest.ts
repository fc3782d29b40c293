import type { Feature } from '@kit/registry/manifest';

export const ticketsFeature: Feature = { texts: ['tickets'], pages: [] };
