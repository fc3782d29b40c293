import type { Check } from '@kit/attention/check';
import { operationApi } from '@store/operationApi';

const trail: Check = {
  subject: 'dashboard:check.trail',
  access: { permission: 'audit', extension: 'auditTrail' },
  async run({ send, catalogue }) {
    const { last } = await send(operationApi('trailState'));
    if (!last) return 'unknown';
    if (last.is_intact) return 'clear';
    return { text: 'dashboard:concern.trail', tone: 'bad', path: catalogue.linkToPage('auditTrail') };
  },
};

export default [trail];
