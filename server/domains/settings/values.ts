import type { Context } from '../../engine/context';
import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/model';

const DEFAULTS = {
  SECURITY_PASSWORD_MIN_LENGTH: 6,
  SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: 6,
  SECURITY_PASSWORD_UPPER_CASE: false,
  SECURITY_PASSWORD_LOWER_CASE: false,
  SECURITY_PASSWORD_NUMBER: false,
  SECURITY_PASSWORD_SPECIAL_CHAR: false,
  SECURITY_PASSWORD_EXPIRATION_TIME: 9999,
  OLD_PASSWORD_HISTORY_LIMIT_COUNT: 5,
  /** 0 leaves MFA to each user, 1 forces it on everyone, 2 on admins. */
  SECURITY_MFA_AUTH: 0,
  SECURITY_MFA_VERIFY_TTL: 3600,
  SECURITY_VIEW_AUTH_NEED_MFA: true,
  OTP_ISSUER_NAME: 'Gatehouse',
  OTP_VALID_WINDOW: 2,
  SECURITY_LOGIN_LIMIT_COUNT: 7,
  SECURITY_LOGIN_LIMIT_TIME: 30,
  SECURITY_LOGIN_IP_LIMIT_COUNT: 99999,
  SECURITY_LOGIN_IP_LIMIT_TIME: 30,
  SECURITY_MAX_IDLE_TIME: 30,
  SECURITY_COMMAND_EXECUTION: true,
  SECURITY_WATERMARK_ENABLED: false,
  TERMINAL_PUBLIC_KEY_AUTH: true,
  TICKETS_ENABLED: true,
  USER_GUIDE_URL: '',
  HELP_DOCUMENT_URL: '',
  HELP_SUPPORT_URL: '',
  /** Set in a folder that `--demo` filled. */
  SAMPLE_DATA: false,
};

export type Settings = typeof DEFAULTS;

const fields = { name: text(), json: text() };

declare module '../../engine/tables' {
  interface Tables {
    settings: typeof fields;
  }
}

/** One row for each setting that differs from its default. */
export const settings = defineModel('settings', { scope: 'global', fields, unique: [['name']], describe: false });

export function settingsOf(context: Context): Settings {
  return context.remember('settings', () => {
    const stored = context
      .records('settings')
      .all()
      .map(({ name, json }): [string, unknown] => [name, JSON.parse(json)]);
    return { ...DEFAULTS, ...Object.fromEntries(stored) };
  });
}

export function storeSettings(context: Context, changes: Partial<Settings>): void {
  const records = context.records('settings');
  for (const [name, value] of Object.entries(changes)) {
    records.erase({ name });
    records.insert({ name, json: JSON.stringify(value) });
  }
}
