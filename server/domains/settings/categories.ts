import { isAddressPattern } from '@contract/access/addresses';
import type { Licence } from '@contract/endpoints/settings';
import { readSshAddress } from '@contract/sessions/sshAddress';
import { FOR_EVER, type Period } from '@contract/settings/cleaning';
import { isObject } from '@contract/api/json';
import type { Field } from '../../engine/fields/field';
import { clearable } from '../../engine/fields/clearable';
import { boolean, choice, integer, text } from '../../engine/fields/scalars';
import { dictionary, list, nested } from '../../engine/fields/structures';
import { EMAIL_FORMAT, HOST_FORMAT } from '../../engine/fields/common';
import { HIGHEST_PORT } from '@contract/assets/protocols';
import { alwaysOff, credential, explained, on, storedOnly, url } from './kinds';
import { SIGN_IN_CATEGORIES } from './signInCategories';

export const PRODUCT_NAME = 'Gatehouse';

const number = (initial: number, min: number, max = 99_999): Field<number> =>
  integer({ required: true, initial, min, max });

const period = (name: Period, { required = true } = {}): Field<number> =>
  integer({ required, initial: FOR_EVER[name], min: 1, max: FOR_EVER[name] });

const addresses = (): Field<string[]> =>
  list(text({ required: true, max: 1024, format: { test: isAddressPattern, message: 'invalid.addressPattern' } }), {
    default: [],
  });

const isPort = (port: string): boolean => /^[1-9]\d*$/.test(port) && Number(port) <= HIGHEST_PORT;

const announcementParts = nested(
  {
    ID: text(),
    SUBJECT: clearable(text({ required: true, max: 1024 })),
    CONTENT: clearable(text({ required: true })),
    LINK: url({ default: '' }),
  },
  { required: true },
);

/** An empty object takes the announcement away, as on a core. */
const announcement: typeof announcementParts = {
  ...announcementParts,
  parse: (input, context, current) =>
    isObject(input) && Object.keys(input).length === 0
      ? { ...announcementParts.blank }
      : announcementParts.parse(input, context, current),
};

export const CATEGORIES = {
  basic: {
    SITE_URL: url({ required: true, initial: ({ request }) => request.origin }),
    USER_GUIDE_URL: url(),
    FORGOT_PASSWORD_URL: url(),
    GLOBAL_ORG_DISPLAY_NAME: text({ max: 1024 }),
    TICKETS_ENABLED: boolean({ default: true }),
    ANNOUNCEMENT_ENABLED: boolean({ default: true }),
    ANNOUNCEMENT: announcement,
  },
  email: {
    EMAIL_HOST: clearable(text({ required: true, max: 1024, format: HOST_FORMAT })),
    EMAIL_PORT: text({ required: true, max: 5, initial: '25', format: { test: isPort, message: 'setting.port' } }),
    EMAIL_HOST_USER: explained(clearable(text({ required: true, max: 128 })), 'setting.mailUser'),
    EMAIL_HOST_PASSWORD: credential(1024),
    EMAIL_FROM: text({ max: 128, format: EMAIL_FORMAT }),
    EMAIL_RECIPIENT: text({ max: 128, format: EMAIL_FORMAT }),
    EMAIL_USE_SSL: boolean(),
    EMAIL_USE_TLS: boolean(),
    EMAIL_SUBJECT_PREFIX: clearable(text({ required: true, max: 1024, initial: '[Gatehouse]' })),
  },
  email_content: {
    EMAIL_CUSTOM_USER_CREATED_SUBJECT: text({ max: 1024 }),
    EMAIL_CUSTOM_USER_CREATED_HONORIFIC: text({ max: 1024 }),
    EMAIL_CUSTOM_USER_CREATED_BODY: text({ max: 4096 }),
    EMAIL_CUSTOM_USER_CREATED_SIGNATURE: text({ max: 512 }),
  },
  ...SIGN_IN_CATEGORIES,
  terminal: {
    TERMINAL_PASSWORD_AUTH: on(),
    TERMINAL_PUBLIC_KEY_AUTH: on(),
    TERMINAL_SSH_MFA_MINUTES: explained(integer({ initial: 60, min: 0, max: 1440 }), 'setting.sshMfaMinutes'),
    TERMINAL_SSH_ADDR: explained(
      text({
        max: 260,
        format: { test: (address) => readSshAddress(address) !== undefined, message: 'invalid.sshAddress' },
      }),
      'setting.sshAddress',
    ),
    TERMINAL_ASSET_LIST_SORT_BY: choice('assetOrder', ['hostname', 'ip']),
    TERMINAL_ASSET_LIST_PAGE_SIZE: choice('pageSize', ['all', 'auto', '10', '15', '25', '50'], { initial: 'auto' }),
    TERMINAL_TELNET_REGEX: storedOnly(text({ max: 1024 })),
    TERMINAL_RDP_ADDR: storedOnly(text({ max: 1024 })),
    XRDP_ENABLED: alwaysOff({ required: true }),
  },
  security: {
    SECURITY_PASSWORD_MIN_LENGTH: number(12, 6, 30),
    SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: number(12, 6, 30),
    SECURITY_PASSWORD_UPPER_CASE: boolean(),
    SECURITY_PASSWORD_LOWER_CASE: boolean(),
    SECURITY_PASSWORD_NUMBER: boolean(),
    SECURITY_PASSWORD_SPECIAL_CHAR: boolean(),
    SECURITY_PASSWORD_EXPIRATION_TIME: number(9999, 1),
    OLD_PASSWORD_HISTORY_LIMIT_COUNT: number(5, 0),
    /** 0 leaves MFA to each user, 1 forces it on everyone, 2 on admins. */
    SECURITY_MFA_AUTH: choice('mfaPolicy', [0, 1, 2]),
    SECURITY_MFA_VERIFY_TTL: number(3600, 5, 36_000),
    SECURITY_LOGIN_LIMIT_COUNT: number(7, 3),
    SECURITY_LOGIN_LIMIT_TIME: number(30, 5),
    SECURITY_LOGIN_IP_LIMIT_COUNT: number(99_999, 3),
    SECURITY_LOGIN_IP_LIMIT_TIME: number(30, 5),
    SECURITY_LOGIN_IP_WHITE_LIST: addresses(),
    SECURITY_LOGIN_IP_BLACK_LIST: addresses(),
    USER_LOGIN_SINGLE_MACHINE_ENABLED: boolean({ default: false }),
    ONLY_ALLOW_EXIST_USER_AUTH: boolean({ default: false }),
    ONLY_ALLOW_AUTH_FROM_SOURCE: boolean({ default: false }),
    SECURITY_COMMAND_EXECUTION: on(),
    SECURITY_MAX_IDLE_TIME: integer({ initial: 30, min: 1, max: 99_999 }),
    SECURITY_INSECURE_COMMAND_EMAIL_RECEIVER: storedOnly(text({ max: 8192 })),
    CHANGE_AUTH_PLAN_SECURE_MODE_ENABLED: storedOnly(boolean({ required: true, initial: true })),
    SECURITY_LOGIN_CHALLENGE_ENABLED: alwaysOff({ default: false }),
    SECURITY_MFA_IN_LOGIN_PAGE: alwaysOff({ default: false }),
    SECURITY_LOGIN_CAPTCHA_ENABLED: alwaysOff({ default: false }),
    SECURITY_CHECK_DIFFERENT_CITY_LOGIN: alwaysOff(),
    SECURITY_INSECURE_COMMAND: alwaysOff(),
    SECURITY_SERVICE_ACCOUNT_REGISTRATION: alwaysOff({ required: true }),
    SECURITY_WATERMARK_ENABLED: boolean({ required: true }),
    SECURITY_LUNA_REMEMBER_AUTH: alwaysOff({ required: true }),
    SECURITY_SESSION_SHARE: alwaysOff({ required: true }),
  },
  clean: {
    LOGIN_LOG_KEEP_DAYS: period('LOGIN_LOG_KEEP_DAYS'),
    TASK_LOG_KEEP_DAYS: period('TASK_LOG_KEEP_DAYS'),
    OPERATE_LOG_KEEP_DAYS: period('OPERATE_LOG_KEEP_DAYS'),
    FTP_LOG_KEEP_DAYS: period('FTP_LOG_KEEP_DAYS'),
    CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS: period('CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS'),
    TERMINAL_SESSION_KEEP_DURATION: period('TERMINAL_SESSION_KEEP_DURATION'),
    // A core lacks this one, so a PUT may leave it out.
    READ_MESSAGE_KEEP_DAYS: period('READ_MESSAGE_KEEP_DAYS', { required: false }),
  },
  other: {
    EMAIL_SUFFIX: text({ max: 1024, initial: 'example.com', format: HOST_FORMAT }),
    OTP_ISSUER_NAME: text({ max: 16, initial: 'Gatehouse' }),
    OTP_VALID_WINDOW: number(2, 1, 10),
    WINDOWS_SSH_DEFAULT_SHELL: storedOnly(choice('windowsShell', ['cmd', 'powershell'], { required: true })),
    PERM_SINGLE_ASSET_TO_UNGROUP_NODE: alwaysOff(),
    HELP_DOCUMENT_URL: url(),
    HELP_SUPPORT_URL: url(),
  },
};

type Category = (typeof CATEGORIES)[keyof typeof CATEGORIES];

type Intersection<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Every setting, with those that no category offers. */
export const SETTING_FIELDS = {
  ...(Object.assign({}, ...Object.values(CATEGORIES)) as Intersection<Category>),
  SECURITY_VIEW_AUTH_NEED_MFA: on(),
  LOGIN_TITLE: text({ max: 128, initial: PRODUCT_NAME }),
  /** The imported licence's fields. Empty while the built-in one holds. */
  LICENCE: dictionary<Licence>(),
  /** Set in a folder that `--demo` filled. */
  SAMPLE_DATA: boolean(),
  /** When the directory was last read on schedule, or the schedule was set. */
  LDAP_LAST_SYNC: integer(),
  /** A digest of the users whose deactivation the admins were last asked to confirm. */
  LDAP_REPORTED_LEAVERS: text(),
};
