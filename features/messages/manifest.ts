import type { Feature } from '@kit/registry/manifest';

export const messagesFeature: Feature = {
  texts: ['messages'],
  pages: [],
  parts: [{ id: 'messages', place: 'header', access: { permission: 'everyone' }, load: () => import('./Bell') }],
};
