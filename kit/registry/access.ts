import { type Extension, hasExtension, isLicensed } from '@contract/settings/publicSettings';
import { holds, type Permission, REQUIRED_BITS } from '@contract/identity/roles';
import type { Viewer } from '@store/viewer';

/** Who sees a route, an action, a tab or a column. Whatever is not allowed is absent, not disabled. */
export interface Access {
  permission: Permission;
  licence?: true;
  /** A public setting that has to be on. */
  setting?: 'TICKETS_ENABLED' | 'SECURITY_COMMAND_EXECUTION';
  /** Something that only an embedded server offers. */
  extension?: Extension;
  /** Only for those whom an emergency rule names. */
  emergency?: true;
}

/** The part of a viewer that access goes by. */
export type Standing = Pick<Viewer, 'role' | 'settings'> & {
  profile?: Pick<Viewer['profile'], 'is_named_for_emergency'>;
};

export function allows(access: Access | undefined, { role, settings, profile }: Standing): boolean {
  if (!access) return true;
  return (
    holds(role, REQUIRED_BITS[access.permission]) &&
    (!access.licence || isLicensed(settings)) &&
    (!access.setting || settings[access.setting]) &&
    (!access.emergency || profile?.is_named_for_emergency === true) &&
    (!access.extension || hasExtension(settings, access.extension))
  );
}

export const isInRoot = ({ organisation }: Viewer): boolean => organisation?.is_root ?? false;
