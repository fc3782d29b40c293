import { isObject, type JsonObject } from '@contract/api/json';
import { invalidValue } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { crontab } from '../../engine/fields/schedule';
import { clearable } from '../../engine/fields/clearable';
import { boolean, choice, integer, text } from '../../engine/fields/scalars';
import { dictionary, nullable } from '../../engine/fields/structures';
import { alwaysOff, alwaysOn, credential, explained, on, storedOnly, url } from './kinds';

const line = (initial = ''): Field<string> => text({ max: 1024, initial });

const address = (): Field<string> => url({ type: 'string', max: 1024 });

const identifier = (): Field<string> => clearable(text({ required: true, max: 256 }));

/** What stands for the typed username in the search filter. */
export const USER_PLACEHOLDER = '%(user)s';

const isDirectoryAddress = (uri: string): boolean => /^ldaps?:\/\/[^/@?#]+\/?$/i.test(uri) && URL.canParse(uri);

const anyMap = dictionary({ required: true, initial: { username: 'cn', name: 'sn', email: 'mail' } });

const attributeMap: Field<JsonObject> = {
  ...anyMap,
  parse(input, context) {
    const isAttribute = (name: unknown): boolean => typeof name === 'string' && /^[a-z][\w;-]*$/i.test(name);
    if (!isObject(input) || !input.username || !Object.values(input).every(isAttribute))
      throw invalidValue(context.t('setting.attributeMap'));
    return input;
  },
};

const switches = {
  AUTH_CAS: alwaysOff(),
  AUTH_OPENID: boolean(),
  AUTH_RADIUS: alwaysOff(),
  AUTH_DINGTALK: alwaysOff({ default: false }),
  AUTH_FEISHU: alwaysOff({ default: false }),
  AUTH_WECOM: alwaysOff({ default: false }),
  AUTH_SSO: alwaysOff({ default: false }),
};

const testPhone = explained(text({ max: 256 }), 'setting.noSms');

/** The ways of signing in besides a local password, and the text messages that carry codes. */
export const SIGN_IN_CATEGORIES = {
  ldap: {
    AUTH_LDAP_SERVER_URI: clearable(
      text({ required: true, max: 1024, format: { test: isDirectoryAddress, message: 'setting.directoryAddress' } }),
    ),
    AUTH_LDAP_BIND_DN: line(),
    AUTH_LDAP_BIND_PASSWORD: credential(1024),
    AUTH_LDAP_SEARCH_OU: line(),
    AUTH_LDAP_SEARCH_FILTER: text({
      required: true,
      max: 1024,
      initial: `(cn=${USER_PLACEHOLDER})`,
      format: { test: (filter) => filter.includes(USER_PLACEHOLDER), message: 'setting.searchFilter' },
    }),
    AUTH_LDAP_USER_ATTR_MAP: attributeMap,
    AUTH_LDAP_SYNC_IS_PERIODIC: boolean(),
    AUTH_LDAP_SYNC_INTERVAL: nullable(
      text({ max: 1024, format: { test: (hours) => /^[1-9]\d{0,4}$/.test(hours), message: 'invalid.integer' } }),
    ),
    AUTH_LDAP_SYNC_CRONTAB: crontab(1024),
    AUTH_LDAP_CONNECT_TIMEOUT: integer({ initial: 10, min: 1, max: 300 }),
    AUTH_LDAP_SEARCH_PAGED_SIZE: integer({ initial: 1000 }),
    AUTH_LDAP: boolean(),
  },
  auth: { ...switches, FORGOT_PASSWORD_URL: address(), LOGIN_REDIRECT_MSG_ENABLED: storedOnly(on()) },
  oidc: {
    AUTH_OPENID: switches.AUTH_OPENID,
    BASE_SITE_URL: explained(address(), 'setting.callback'),
    AUTH_OPENID_CLIENT_ID: line(),
    AUTH_OPENID_CLIENT_SECRET: credential(1024),
    AUTH_OPENID_SHARE_SESSION: boolean(),
    AUTH_OPENID_IGNORE_SSL_VERIFICATION: boolean(),
    AUTH_OPENID_KEYCLOAK: boolean({ default: false }),
    AUTH_OPENID_SERVER_URL: address(),
    AUTH_OPENID_REALM_NAME: line(),
    AUTH_OPENID_PROVIDER_ENDPOINT: explained(address(), 'setting.issuer'),
    AUTH_OPENID_PROVIDER_AUTHORIZATION_ENDPOINT: address(),
    AUTH_OPENID_PROVIDER_TOKEN_ENDPOINT: address(),
    AUTH_OPENID_PROVIDER_JWKS_ENDPOINT: address(),
    AUTH_OPENID_PROVIDER_USERINFO_ENDPOINT: address(),
    AUTH_OPENID_PROVIDER_END_SESSION_ENDPOINT: address(),
    AUTH_OPENID_PROVIDER_SIGNATURE_ALG: text({
      max: 1024,
      initial: 'RS256',
      format: { test: (name) => /^([RPE]S(256|384|512)|EdDSA|Ed25519)$/.test(name), message: 'setting.algorithm' },
    }),
    AUTH_OPENID_PROVIDER_SIGNATURE_KEY: explained(line(), 'setting.keysFromProvider'),
    AUTH_OPENID_SCOPES: line('openid profile email'),
    AUTH_OPENID_ID_TOKEN_MAX_AGE: integer({ initial: 60 }),
    AUTH_OPENID_ID_TOKEN_INCLUDE_CLAIMS: boolean(),
    AUTH_OPENID_USE_STATE: alwaysOn(),
    AUTH_OPENID_USE_NONCE: alwaysOn(),
    AUTH_OPENID_ALWAYS_UPDATE_USER: on(),
  },
  cas: {
    AUTH_CAS: switches.AUTH_CAS,
    CAS_SERVER_URL: line(),
    CAS_ROOT_PROXIED_AS: line(),
    CAS_LOGOUT_COMPLETELY: on(),
    CAS_VERSION: integer({ initial: 3, min: 1, max: 3 }),
    CAS_USERNAME_ATTRIBUTE: line('uid'),
    CAS_APPLY_ATTRIBUTES_TO_USER: boolean(),
    CAS_RENAME_ATTRIBUTES: dictionary({ initial: { uid: 'username' } }),
    CAS_CREATE_USER: on(),
  },
  radius: {
    AUTH_RADIUS: switches.AUTH_RADIUS,
    RADIUS_SERVER: line(),
    RADIUS_PORT: integer({ initial: 1812 }),
    RADIUS_SECRET: credential(1024),
    OTP_IN_RADIUS: alwaysOff(),
  },
  sso: { AUTH_SSO: switches.AUTH_SSO, AUTH_SSO_AUTHKEY_TTL: integer({ initial: 900, min: 1, max: 1800 }) },
  wecom: {
    AUTH_WECOM: switches.AUTH_WECOM,
    WECOM_CORPID: identifier(),
    WECOM_AGENTID: identifier(),
    WECOM_SECRET: credential(256),
  },
  dingtalk: {
    AUTH_DINGTALK: switches.AUTH_DINGTALK,
    DINGTALK_AGENTID: identifier(),
    DINGTALK_APPKEY: identifier(),
    DINGTALK_APPSECRET: credential(256),
  },
  feishu: { AUTH_FEISHU: switches.AUTH_FEISHU, FEISHU_APP_ID: identifier(), FEISHU_APP_SECRET: credential(256) },
  sms: {
    SMS_ENABLED: alwaysOff({ default: false }),
    SMS_BACKEND: choice('smsBackend', ['alibaba', 'tencent'], { default: 'alibaba' }),
  },
  alibaba: {
    SMS_TEST_PHONE: testPhone,
    ALIBABA_ACCESS_KEY_ID: identifier(),
    ALIBABA_ACCESS_KEY_SECRET: credential(256),
    ALIBABA_VERIFY_SIGN_NAME: identifier(),
    ALIBABA_VERIFY_TEMPLATE_CODE: identifier(),
  },
  tencent: {
    SMS_TEST_PHONE: testPhone,
    TENCENT_SECRET_ID: identifier(),
    TENCENT_SECRET_KEY: credential(256),
    TENCENT_SDKAPPID: identifier(),
    TENCENT_VERIFY_SIGN_NAME: identifier(),
    TENCENT_VERIFY_TEMPLATE_CODE: identifier(),
  },
};
