import { isAddressPattern } from '@contract/addresses';
import type { ServerMessageKey } from '@locales/server';
import { unavailable } from '../../engine/errors';
import type { Field, FieldOptions } from '../../engine/field';
import { boolean, choice, integer, text, type TextOptions } from '../../engine/fields/scalars';
import { list, nested } from '../../engine/fields/structures';

const on = (): Field<boolean> => boolean({ initial: true });

const number = (initial: number, min: number, max = 99_999): Field<number> =>
  integer({ required: true, initial, min, max });

const url = (options: TextOptions = {}): Field<string> =>
  text({
    type: 'url',
    format: { test: (address) => /^https?:\/\//i.test(address) && URL.canParse(address), message: 'invalid.url' },
    ...options,
  });

const addresses = (): Field<string[]> =>
  list(text({ required: true, max: 1024, format: { test: isAddressPattern, message: 'invalid.addressPattern' } }), {
    default: [],
  });

function explained<Value>(field: Field<Value>, message: ServerMessageKey): Field<Value> {
  return { ...field, metadata: (context) => ({ ...field.metadata(context), help_text: context.t(message) }) };
}

/** For a service that this server lacks. It is stored, and its help text says that it has no effect here. */
const storedOnly = <Value>(field: Field<Value>): Field<Value> => explained(field, 'setting.storedOnly');

/** A protection that this server cannot give, and so must never seem to be on. */
function alwaysOff(options: FieldOptions<boolean> = {}): Field<boolean> {
  const field = explained(boolean(options), 'setting.alwaysOff');
  return {
    ...field,
    metadata: (context) => ({ ...field.metadata(context), read_only: true }),
    parse(input, context) {
      if (field.parse(input, context)) throw unavailable(context.t('setting.alwaysOff'));
      return false;
    },
  };
}

export const CATEGORIES = {
  basic: {
    SITE_URL: storedOnly(url({ required: true, initial: ({ request }) => request.origin })),
    USER_GUIDE_URL: url(),
    FORGOT_PASSWORD_URL: url(),
    GLOBAL_ORG_DISPLAY_NAME: text({ max: 1024 }),
    TICKETS_ENABLED: storedOnly(boolean({ default: true })),
    ANNOUNCEMENT_ENABLED: boolean({ default: true }),
    ANNOUNCEMENT: nested(
      {
        ID: text(),
        SUBJECT: text({ required: true, max: 1024 }),
        CONTENT: text({ required: true }),
        LINK: url({ default: '' }),
      },
      { required: true },
    ),
  },
  terminal: {
    TERMINAL_PASSWORD_AUTH: storedOnly(on()),
    TERMINAL_PUBLIC_KEY_AUTH: on(),
    TERMINAL_ASSET_LIST_SORT_BY: storedOnly(choice('assetOrder', ['hostname', 'ip'])),
    TERMINAL_ASSET_LIST_PAGE_SIZE: storedOnly(
      choice('pageSize', ['all', 'auto', '10', '15', '25', '50'], { initial: 'auto' }),
    ),
    TERMINAL_TELNET_REGEX: storedOnly(text({ max: 1024 })),
    TERMINAL_RDP_ADDR: storedOnly(text({ max: 1024 })),
    XRDP_ENABLED: alwaysOff({ required: true }),
  },
  security: {
    SECURITY_PASSWORD_MIN_LENGTH: number(6, 6, 30),
    SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: number(6, 6, 30),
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
    // These two hold whatever their value: sign-in creates no user, and takes local passwords from local users alone.
    ONLY_ALLOW_EXIST_USER_AUTH: boolean({ default: false }),
    ONLY_ALLOW_AUTH_FROM_SOURCE: boolean({ default: false }),
    SECURITY_COMMAND_EXECUTION: storedOnly(on()),
    SECURITY_MAX_IDLE_TIME: storedOnly(integer({ initial: 30, min: 1, max: 99_999 })),
    SECURITY_INSECURE_COMMAND_EMAIL_RECEIVER: storedOnly(text({ max: 8192 })),
    CHANGE_AUTH_PLAN_SECURE_MODE_ENABLED: storedOnly(boolean({ required: true, initial: true })),
    SECURITY_LOGIN_CHALLENGE_ENABLED: alwaysOff({ default: false }),
    SECURITY_MFA_IN_LOGIN_PAGE: alwaysOff({ default: false }),
    SECURITY_LOGIN_CAPTCHA_ENABLED: alwaysOff({ default: false }),
    SECURITY_CHECK_DIFFERENT_CITY_LOGIN: alwaysOff(),
    SECURITY_INSECURE_COMMAND: alwaysOff(),
    SECURITY_SERVICE_ACCOUNT_REGISTRATION: alwaysOff({ required: true }),
    SECURITY_WATERMARK_ENABLED: alwaysOff({ required: true }),
    SECURITY_LUNA_REMEMBER_AUTH: alwaysOff({ required: true }),
    SECURITY_SESSION_SHARE: alwaysOff({ required: true }),
  },
  other: {
    EMAIL_SUFFIX: storedOnly(text({ max: 1024, initial: 'example.com' })),
    OTP_ISSUER_NAME: text({ max: 16, initial: 'Gatehouse' }),
    OTP_VALID_WINDOW: number(2, 1, 10),
    WINDOWS_SSH_DEFAULT_SHELL: storedOnly(choice('windowsShell', ['cmd', 'powershell'], { required: true })),
    PERM_SINGLE_ASSET_TO_UNGROUP_NODE: alwaysOff(),
    HELP_DOCUMENT_URL: url(),
    HELP_SUPPORT_URL: url(),
  },
};

/** Every setting, with the two that no category offers. */
export const SETTING_FIELDS = {
  ...CATEGORIES.basic,
  ...CATEGORIES.terminal,
  ...CATEGORIES.security,
  ...CATEGORIES.other,
  SECURITY_VIEW_AUTH_NEED_MFA: on(),
  /** Set in a folder that `--demo` filled. */
  SAMPLE_DATA: boolean(),
};
