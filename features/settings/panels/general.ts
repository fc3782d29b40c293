import { valueAt, valueText } from '@contract/api/json';
import type { FormField } from '@kit/form/definition';
import { licensed, type Panel } from './panel';

const ANNOUNCEMENT = ['ANNOUNCEMENT.SUBJECT', 'ANNOUNCEMENT.CONTENT', 'ANNOUNCEMENT.LINK'];

export const basicPanel: Panel = {
  category: 'basic',
  title: 'settings:tab.basic',
  groups: [
    {
      title: 'group.basic',
      fields: ['SITE_URL', 'USER_GUIDE_URL', licensed('GLOBAL_ORG_DISPLAY_NAME'), licensed('TICKETS_ENABLED')],
    },
    {
      title: 'settings:group.announcement',
      fields: [
        'ANNOUNCEMENT_ENABLED',
        ...ANNOUNCEMENT.map((field): FormField => ({
          field,
          when: ({ values }) => values.ANNOUNCEMENT_ENABLED === true,
          // An installation starts with the switch on and nothing to announce, and that has to stay savable.
          required: ({ values }) =>
            !field.endsWith('LINK') && ANNOUNCEMENT.some((part) => valueText(values[part]).trim()),
        })),
      ],
    },
  ],
  // A core replaces the announcement whole. It refuses an empty subject or text, but takes an empty announcement.
  toBody(changes, current) {
    if (!ANNOUNCEMENT.some((field) => field in changes)) return changes;
    const parts = ANNOUNCEMENT.map((field) => [field, changes[field] ?? valueAt(current, field) ?? ''] as const);
    if (parts.some(([, value]) => valueText(value).trim())) return { ...changes, ...Object.fromEntries(parts) };
    const others = Object.entries(changes).filter(([field]) => !ANNOUNCEMENT.includes(field));
    return { ...Object.fromEntries(others), ANNOUNCEMENT: {} };
  },
};

export const terminalPanel: Panel = {
  category: 'terminal',
  title: 'settings:tab.terminal',
  groups: [
    {
      title: 'settings:group.sshClient',
      fields: [
        'TERMINAL_PASSWORD_AUTH',
        'TERMINAL_PUBLIC_KEY_AUTH',
        'TERMINAL_SSH_MFA_MINUTES',
        'TERMINAL_SSH_ADDR',
        'TERMINAL_ASSET_LIST_SORT_BY',
        'TERMINAL_ASSET_LIST_PAGE_SIZE',
        'TERMINAL_TELNET_REGEX',
        'TERMINAL_HEARTBEAT_INTERVAL',
      ],
    },
    { title: 'settings:group.rdpClient', fields: [licensed('XRDP_ENABLED'), licensed('TERMINAL_RDP_ADDR')] },
  ],
};

export const otherPanel: Panel = {
  category: 'other',
  title: 'settings:tab.other',
  groups: [
    { title: 'settings:group.authenticator', fields: ['OTP_ISSUER_NAME', 'OTP_VALID_WINDOW'] },
    { title: 'settings:group.help', fields: [licensed('HELP_DOCUMENT_URL'), licensed('HELP_SUPPORT_URL')] },
    {
      title: 'group.other',
      fields: ['EMAIL_SUFFIX', 'WINDOWS_SSH_DEFAULT_SHELL', 'PERM_SINGLE_ASSET_TO_UNGROUP_NODE'],
    },
  ],
};
