import { listCheck, readIfShort } from '@kit/attention/check';

export default [
  listCheck({
    subject: 'dashboard:check.unreachable',
    access: { permission: 'admin' },
    text: 'dashboard:concern.unreachable',
    tone: 'bad',
    resource: 'assets',
    filter: { connectivity: 'failed', is_active: 'true' },
    async findOnCore({ send }) {
      const assets = await readIfShort(send, 'assets', { is_active: 'true' });
      return assets?.filter(({ connectivity }) => connectivity === 'failed');
    },
  }),
];
