import { listCheck } from '@kit/attention/check';

export default [
  listCheck({
    subject: 'dashboard:check.hostKeys',
    access: { permission: 'admin' },
    text: 'dashboard:concern.hostKeys',
    tone: 'bad',
    resource: 'hostKeys',
    filter: { is_changed: 'true' },
  }),
];
