import { isLicensed } from '@contract/publicSettings';
import type { FormDefinition, FormField, FormState, FormValues } from '@kit/form/definition';

const MFA_FOR_EVERYONE = 1;

const hasLicence = ({ viewer }: FormState): boolean => isLicensed(viewer.settings);
const licensed = (field: string): FormField => ({ field, when: hasLicence });

const valuesOf = (fields: readonly string[], { values }: FormState): FormValues =>
  Object.fromEntries(fields.map((field) => [field, values[field]]));

const ANNOUNCEMENT = ['ANNOUNCEMENT.SUBJECT', 'ANNOUNCEMENT.CONTENT', 'ANNOUNCEMENT.LINK'];

export const basicForm: FormDefinition = {
  groups: [
    {
      title: 'group.basic',
      fields: [
        'SITE_URL',
        'USER_GUIDE_URL',
        'FORGOT_PASSWORD_URL',
        licensed('GLOBAL_ORG_DISPLAY_NAME'),
        licensed('TICKETS_ENABLED'),
      ],
    },
    {
      title: 'settings:group.announcement',
      fields: [
        'ANNOUNCEMENT_ENABLED',
        ...ANNOUNCEMENT.map((field): FormField => ({
          field,
          when: ({ values }) => values.ANNOUNCEMENT_ENABLED === true,
          // An installation starts with the switch on and nothing to announce, and that has to stay savable.
          required: ({ values }) => !field.endsWith('LINK') && ANNOUNCEMENT.some((part) => values[part]),
        })),
      ],
    },
  ],
  // A core replaces the announcement whole.
  toPayload: (changed, state) =>
    ANNOUNCEMENT.some((field) => field in changed) ? { ...changed, ...valuesOf(ANNOUNCEMENT, state) } : changed,
};

export const terminalForm: FormDefinition = {
  groups: [
    {
      title: 'settings:group.sshClient',
      fields: [
        'TERMINAL_PASSWORD_AUTH',
        'TERMINAL_PUBLIC_KEY_AUTH',
        'TERMINAL_ASSET_LIST_SORT_BY',
        'TERMINAL_ASSET_LIST_PAGE_SIZE',
        'TERMINAL_TELNET_REGEX',
      ],
    },
    { title: 'settings:group.rdpClient', fields: [licensed('XRDP_ENABLED'), licensed('TERMINAL_RDP_ADDR')] },
  ],
};

const LOGIN_PAGE_EXTRAS = [
  'SECURITY_MFA_IN_LOGIN_PAGE',
  'SECURITY_LOGIN_CHALLENGE_ENABLED',
  'SECURITY_LOGIN_CAPTCHA_ENABLED',
];

/** The login page has room for one of the three. */
const loginPageExtra = (field: string): FormField => ({
  field,
  affects: (isOn) => (isOn ? Object.fromEntries(LOGIN_PAGE_EXTRAS.map((other) => [other, other === field])) : {}),
  when: (state) =>
    field !== 'SECURITY_MFA_IN_LOGIN_PAGE' ||
    (hasLicence(state) && state.values.SECURITY_MFA_AUTH === MFA_FOR_EVERYONE),
});

export const securityForm: FormDefinition = {
  groups: [
    { title: 'settings:group.mfa', fields: ['SECURITY_MFA_AUTH', 'SECURITY_MFA_VERIFY_TTL'] },
    {
      title: 'settings:group.passwords',
      fields: [
        'SECURITY_PASSWORD_MIN_LENGTH',
        'SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH',
        ...['UPPER_CASE', 'LOWER_CASE', 'NUMBER', 'SPECIAL_CHAR'].map((kind) => `SECURITY_PASSWORD_${kind}`),
        'OLD_PASSWORD_HISTORY_LIMIT_COUNT',
        'SECURITY_PASSWORD_EXPIRATION_TIME',
      ],
    },
    {
      title: 'settings:group.lockout',
      fields: [
        ...['LIMIT_COUNT', 'LIMIT_TIME', 'IP_LIMIT_COUNT', 'IP_LIMIT_TIME'].map((name) => `SECURITY_LOGIN_${name}`),
        ...['WHITE', 'BLACK'].map((name): FormField => ({
          field: `SECURITY_LOGIN_IP_${name}_LIST`,
          hint: 'hint.addresses',
        })),
      ],
    },
    {
      title: 'settings:group.signIn',
      fields: [
        'USER_LOGIN_SINGLE_MACHINE_ENABLED',
        'ONLY_ALLOW_EXIST_USER_AUTH',
        'ONLY_ALLOW_AUTH_FROM_SOURCE',
        ...LOGIN_PAGE_EXTRAS.map(loginPageExtra),
        'SECURITY_CHECK_DIFFERENT_CITY_LOGIN',
      ],
    },
    {
      title: 'settings:group.sessions',
      fields: [
        'SECURITY_COMMAND_EXECUTION',
        'SECURITY_MAX_IDLE_TIME',
        'SECURITY_WATERMARK_ENABLED',
        'SECURITY_SESSION_SHARE',
        'SECURITY_SERVICE_ACCOUNT_REGISTRATION',
      ],
    },
  ],
  // A core turns MFA on the login page off whenever a save lacks these two.
  toPayload: (changed, state) => ({
    ...changed,
    ...valuesOf(['SECURITY_MFA_AUTH', 'SECURITY_MFA_IN_LOGIN_PAGE'], state),
  }),
};

export const otherForm: FormDefinition = {
  groups: [
    { title: 'settings:group.authenticator', fields: ['OTP_ISSUER_NAME', 'OTP_VALID_WINDOW'] },
    { title: 'settings:group.help', fields: [licensed('HELP_DOCUMENT_URL'), licensed('HELP_SUPPORT_URL')] },
    {
      title: 'group.other',
      fields: ['EMAIL_SUFFIX', 'WINDOWS_SSH_DEFAULT_SHELL', 'PERM_SINGLE_ASSET_TO_UNGROUP_NODE'],
    },
  ],
};
