import type { PasswordRule } from '../identity/passwordPolicy';

/** Services that every core has, and that an embedded server has only when it lists them. */
export type CoreService =
  'mail' | 'terminal' | 'fileManager' | 'jobs' | 'tickets' | 'otherProtocols' | 'outsideStorage';

/** The same, for what only fills a field. */
export type CoreLookup = 'cityLookup';

/** Things that no core has. */
export type Extension =
  | 'accessEnd'
  | 'accessReview'
  | 'activityFilter'
  | 'addHost'
  | 'attentionFilters'
  | 'auditTrail'
  | 'auditPack'
  | 'backups'
  | 'batchImport'
  | 'cleaningPreview'
  | 'completeExport'
  | 'countLater'
  | 'destinations'
  | 'everyLoginRule'
  | 'directorySync'
  | 'emergencyAccess'
  | 'fieldChanges'
  | 'groupMappings'
  | 'guests'
  | 'hostKeys'
  | 'offboarding'
  | 'oldAlgorithms'
  | 'jobQueue'
  | 'linkedIdentities'
  | 'logExplorer'
  | 'logIds'
  | 'machineAccounts'
  | 'maskedCommands'
  | 'nodeOwners'
  | 'portForwarding'
  | 'publicKeys'
  | 'reviewCampaigns'
  | 'metrics'
  | 'removableLicence'
  | 'requestTerms'
  | 'sshListener'
  | 'outputSearch'
  | 'ownSessions'
  | 'scheduleProblems'
  | 'standardCron'
  | 'ticketTracking'
  | 'treeByLevel'
  | 'sampleData';

export type Capability = CoreService | CoreLookup | Extension;

export type PublicSettings = {
  LOGIN_TITLE: string;
  LOGO_URLS: { logo_index: string; logo_logout: string; login_image: string; favicon: string };
  XPACK_ENABLED: boolean;
  XPACK_LICENSE_IS_VALID: boolean;
  TICKETS_ENABLED: boolean;
  SECURITY_COMMAND_EXECUTION: boolean;
  SECURITY_PASSWORD_EXPIRATION_TIME: number;
  SECURITY_MFA_VERIFY_TTL: number;
  SECURITY_VIEW_AUTH_NEED_MFA: boolean;
  SECURITY_MAX_IDLE_TIME: number;
  SECURITY_WATERMARK_ENABLED: boolean;
  SECURITY_SESSION_SHARE: boolean;
  SECURITY_LUNA_REMEMBER_AUTH: boolean;
  OLD_PASSWORD_HISTORY_LIMIT_COUNT: number;
  PASSWORD_RULE: PasswordRule;
  AUTH_WECOM: boolean;
  AUTH_DINGTALK: boolean;
  AUTH_FEISHU: boolean;
  XRDP_ENABLED: boolean;
  WINDOWS_SKIP_ALL_MANUAL_PASSWORD: boolean;
  ANNOUNCEMENT_ENABLED: boolean;
  ANNOUNCEMENT: { ID?: string; SUBJECT?: string; CONTENT?: string; LINK?: string };
  HELP_DOCUMENT_URL: string;
  HELP_SUPPORT_URL: string;
  /** Sent by the embedded server alone. */
  GATEHOUSE?: { version: string; capabilities: Capability[]; zone?: string };
};

export function isLicensed(settings: PublicSettings): boolean {
  return settings.XPACK_ENABLED && settings.XPACK_LICENSE_IS_VALID;
}

export function hasExtension(settings: PublicSettings, extension: Extension): boolean {
  return settings.GATEHOUSE?.capabilities.includes(extension) ?? false;
}

export function hasService(settings: PublicSettings, service: CoreService | CoreLookup): boolean {
  return settings.GATEHOUSE?.capabilities.includes(service) ?? true;
}
