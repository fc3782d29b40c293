import { type Json, valueText } from '@contract/api/json';
import { portField } from '@kit/form/commonFields';
import type { FormField, FormValues } from '@kit/form/definition';
import { opener } from './opener';
import type { Panel, SettingField } from './panel';
import { providerPanel } from './providers';

const ENDPOINTS = {
  AUTH_OPENID_PROVIDER_AUTHORIZATION_ENDPOINT: 'authorize',
  AUTH_OPENID_PROVIDER_TOKEN_ENDPOINT: 'token',
  AUTH_OPENID_PROVIDER_JWKS_ENDPOINT: 'jwks',
  AUTH_OPENID_PROVIDER_USERINFO_ENDPOINT: 'userinfo',
  AUTH_OPENID_PROVIDER_END_SESSION_ENDPOINT: 'logout',
};

function endpointsUnder(provider: Json): FormValues {
  const base = valueText(provider).trim().replace(/\/$/, '');
  return Object.fromEntries(Object.entries(ENDPOINTS).map(([field, path]) => [field, base && `${base}/${path}`]));
}

const withKeycloak = (isOn: boolean, fields: readonly string[]): FormField[] =>
  fields.map((field) => ({
    field,
    when: ({ values }) => (values.AUTH_OPENID_KEYCLOAK === true) === isOn,
    affects: field === 'AUTH_OPENID_PROVIDER_ENDPOINT' ? endpointsUnder : undefined,
  }));

const openIdPanel: Panel = {
  category: 'oidc',
  title: 'settings:dialog.oidc',
  groups: [
    {
      title: 'group.basic',
      fields: ['AUTH_OPENID', 'BASE_SITE_URL', 'AUTH_OPENID_CLIENT_ID', 'AUTH_OPENID_CLIENT_SECRET'],
    },
    {
      title: 'settings:group.provider',
      fields: [
        'AUTH_OPENID_KEYCLOAK',
        ...withKeycloak(true, ['AUTH_OPENID_SERVER_URL', 'AUTH_OPENID_REALM_NAME']),
        ...withKeycloak(false, [
          'AUTH_OPENID_PROVIDER_ENDPOINT',
          ...Object.keys(ENDPOINTS),
          'AUTH_OPENID_PROVIDER_SIGNATURE_ALG',
          'AUTH_OPENID_PROVIDER_SIGNATURE_KEY',
          'AUTH_OPENID_SCOPES',
          'AUTH_OPENID_ID_TOKEN_MAX_AGE',
          'AUTH_OPENID_ID_TOKEN_INCLUDE_CLAIMS',
          'AUTH_OPENID_USE_STATE',
          'AUTH_OPENID_USE_NONCE',
          'AUTH_OPENID_ALWAYS_UPDATE_USER',
        ]),
        'AUTH_OPENID_IGNORE_SSL_VERIFICATION',
        'AUTH_OPENID_SHARE_SESSION',
      ],
    },
  ],
};

const casPanel: Panel = {
  category: 'cas',
  title: 'settings:dialog.cas',
  groups: [
    { title: 'group.basic', fields: ['AUTH_CAS', 'CAS_SERVER_URL', 'CAS_ROOT_PROXIED_AS', 'CAS_VERSION'] },
    {
      title: 'group.other',
      fields: [
        'CAS_LOGOUT_COMPLETELY',
        'CAS_USERNAME_ATTRIBUTE',
        'CAS_APPLY_ATTRIBUTES_TO_USER',
        { field: 'CAS_RENAME_ATTRIBUTES', required: true },
        'CAS_CREATE_USER',
      ],
    },
  ],
};

const radiusPanel: Panel = {
  category: 'radius',
  title: 'settings:dialog.radius',
  groups: [{ fields: ['AUTH_RADIUS', 'RADIUS_SERVER', portField('RADIUS_PORT'), 'RADIUS_SECRET', 'OTP_IN_RADIUS'] }],
};

const linkPanel: Panel = {
  category: 'sso',
  title: 'settings:dialog.sso',
  groups: [{ fields: ['AUTH_SSO', 'AUTH_SSO_AUTHKEY_TTL'] }],
};

const method = (field: string, panel: Panel): SettingField => opener(panel, { category: 'auth', field });

const chat = (category: 'wecom' | 'dingtalk' | 'feishu', fields: readonly [string, ...string[]]): SettingField =>
  method(fields[0], providerPanel(category, `settings:dialog.${category}`, fields));

export const signInPanel: Panel = {
  category: 'auth',
  title: 'settings:tab.auth',
  groups: [
    {
      title: 'settings:group.methods',
      fields: [
        method('AUTH_OPENID', openIdPanel),
        method('AUTH_CAS', casPanel),
        method('AUTH_RADIUS', radiusPanel),
        method('AUTH_SSO', linkPanel),
      ],
    },
    {
      title: 'settings:group.chats',
      fields: [
        chat('wecom', ['AUTH_WECOM', 'WECOM_CORPID', 'WECOM_AGENTID', 'WECOM_SECRET']),
        chat('dingtalk', ['AUTH_DINGTALK', 'DINGTALK_AGENTID', 'DINGTALK_APPKEY', 'DINGTALK_APPSECRET']),
        chat('feishu', ['AUTH_FEISHU', 'FEISHU_APP_ID', 'FEISHU_APP_SECRET']),
      ],
    },
    {
      title: 'group.other',
      fields: [{ field: 'FORGOT_PASSWORD_URL', hint: 'settings:hint.forgotten' }, 'LOGIN_REDIRECT_MSG_ENABLED'],
    },
  ],
  toPayload(changed) {
    const page = valueText(changed.FORGOT_PASSWORD_URL).trim();
    return page && !/^https?:\/\//i.test(page) ? { ...changed, FORGOT_PASSWORD_URL: `http://${page}` } : changed;
  },
};
