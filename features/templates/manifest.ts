import { definePage, type Feature } from '@kit/registry/manifest';

export const templatesFeature: Feature = {
  texts: ['transfer'],
  pages: [
    definePage('templates', {
      path: '/templates',
      access: { permission: 'admin' },
      load: () => import('./TemplatesPage'),
    }),
  ],
};
