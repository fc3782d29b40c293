import type { PasswordRule } from '@contract/identity/passwordPolicy';
import type { Capability, PublicSettings } from '@contract/settings/publicSettings';
import type { Context } from '../../engine/requests/context';
import { OWN_ZONE } from '../../engine/requests/ownZone';
import { VERSION } from '@contract/api/version';
import { brandAddresses } from './branding';
import { isLicenceValid } from './licence';
import { settingsOf } from './values';

export function passwordRule(context: Context): PasswordRule {
  const settings = settingsOf(context);
  return {
    SECURITY_PASSWORD_MIN_LENGTH: settings.SECURITY_PASSWORD_MIN_LENGTH,
    SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: settings.SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH,
    SECURITY_PASSWORD_UPPER_CASE: settings.SECURITY_PASSWORD_UPPER_CASE,
    SECURITY_PASSWORD_LOWER_CASE: settings.SECURITY_PASSWORD_LOWER_CASE,
    SECURITY_PASSWORD_NUMBER: settings.SECURITY_PASSWORD_NUMBER,
    SECURITY_PASSWORD_SPECIAL_CHAR: settings.SECURITY_PASSWORD_SPECIAL_CHAR,
  };
}

const capabilities = (context: Context): Capability[] =>
  context.services.domains.flatMap((domain) => domain.capabilities?.(context) ?? []);

export function publicSettings(context: Context): PublicSettings {
  const settings = settingsOf(context);

  return {
    LOGIN_TITLE: settings.LOGIN_TITLE,
    LOGO_URLS: brandAddresses(context),
    // The community edition has the add-on too, so that a licence can be imported.
    XPACK_ENABLED: true,
    XPACK_LICENSE_IS_VALID: isLicenceValid(context),
    TICKETS_ENABLED: settings.TICKETS_ENABLED,
    SECURITY_COMMAND_EXECUTION: settings.SECURITY_COMMAND_EXECUTION,
    SECURITY_PASSWORD_EXPIRATION_TIME: settings.SECURITY_PASSWORD_EXPIRATION_TIME,
    SECURITY_MFA_VERIFY_TTL: settings.SECURITY_MFA_VERIFY_TTL,
    SECURITY_VIEW_AUTH_NEED_MFA: settings.SECURITY_VIEW_AUTH_NEED_MFA,
    SECURITY_MAX_IDLE_TIME: settings.SECURITY_MAX_IDLE_TIME,
    SECURITY_WATERMARK_ENABLED: settings.SECURITY_WATERMARK_ENABLED,
    OLD_PASSWORD_HISTORY_LIMIT_COUNT: settings.OLD_PASSWORD_HISTORY_LIMIT_COUNT,
    PASSWORD_RULE: passwordRule(context),
    HELP_DOCUMENT_URL: settings.HELP_DOCUMENT_URL,
    HELP_SUPPORT_URL: settings.HELP_SUPPORT_URL,
    ANNOUNCEMENT_ENABLED: settings.ANNOUNCEMENT_ENABLED,
    // Anybody can read the public settings, so an announcement that is switched off is withheld.
    ANNOUNCEMENT: settings.ANNOUNCEMENT_ENABLED ? settings.ANNOUNCEMENT : {},
    SECURITY_SESSION_SHARE: settings.SECURITY_SESSION_SHARE,
    SECURITY_LUNA_REMEMBER_AUTH: settings.SECURITY_LUNA_REMEMBER_AUTH,
    XRDP_ENABLED: settings.XRDP_ENABLED,
    // Services of a core that this server does not have.
    AUTH_WECOM: false,
    AUTH_DINGTALK: false,
    AUTH_FEISHU: false,

    WINDOWS_SKIP_ALL_MANUAL_PASSWORD: false,
    GATEHOUSE: { version: VERSION, capabilities: capabilities(context), zone: OWN_ZONE },
  };
}
