import type { Feature } from '@kit/registry/manifest';

export const messagesFeature: Feature = { texts: ['messages'], pages: [] };
