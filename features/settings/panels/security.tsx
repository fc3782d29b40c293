import type { ReactNode } from 'react';
import type { FormField } from '@kit/form/definition';
import { useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { hasLicence, type Panel, placeholder, type SettingField } from './panel';

const MFA_FOR_EVERYONE = 1;

function AlertsLink(): ReactNode {
  return <TextLink to="?activeTab=SysMessageSub">{useText()('settings:commandAlerts.link')}</TextLink>;
}

const LOGIN_PAGE_EXTRAS = [
  'SECURITY_MFA_IN_LOGIN_PAGE',
  'SECURITY_LOGIN_CHALLENGE_ENABLED',
  'SECURITY_LOGIN_CAPTCHA_ENABLED',
];

/** The login page has room for one of the three. */
const loginPageExtra = (field: string): SettingField => ({
  field,
  isLicensed: field === 'SECURITY_MFA_IN_LOGIN_PAGE',
  affects: (isOn) => (isOn ? Object.fromEntries(LOGIN_PAGE_EXTRAS.map((other) => [other, other === field])) : {}),
  when: (state) =>
    field !== 'SECURITY_MFA_IN_LOGIN_PAGE' ||
    (hasLicence(state) && state.values.SECURITY_MFA_AUTH === MFA_FOR_EVERYONE),
});

export const securityPanel: Panel = {
  category: 'security',
  title: 'settings:tab.security',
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
        { ...placeholder('commandAlerts', AlertsLink), title: 'settings:commandAlerts' },
      ],
    },
  ],
  // A core turns MFA on the login page off in any save that does not say that MFA is for everyone.
  toBody(changes, current) {
    const { SECURITY_MFA_AUTH, SECURITY_MFA_IN_LOGIN_PAGE } = { ...current, ...changes };
    return SECURITY_MFA_IN_LOGIN_PAGE ? { ...changes, SECURITY_MFA_AUTH } : changes;
  },
};
