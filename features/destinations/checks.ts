import { listCheck } from '@kit/attention/check';

export default [
  listCheck({
    subject: 'dashboard:check.destinations',
    access: { permission: 'superAdmin', extension: 'destinations' },
    text: 'dashboard:concern.destinations',
    tone: 'bad',
    resource: 'destinations',
    filter: { has_problem: 'true' },
  }),
];
