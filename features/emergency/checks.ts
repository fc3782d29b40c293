import { listCheck } from '@kit/attention/check';

export default [
  listCheck({
    subject: 'dashboard:check.emergency',
    access: { permission: 'audit', extension: 'emergencyAccess' },
    text: 'dashboard:concern.emergency',
    tone: 'warning',
    resource: 'emergencyReviews',
    filter: { is_closed: 'false', in_this_org: 'true' },
  }),
];
