import type { Profile } from './identity';

export const PERMISSION_BITS = { use: 1, audit: 2, admin: 16, super: 128 } as const;

const { use, audit, admin, super: superBit } = PERMISSION_BITS;

export const ROLES = {
  SuperAdmin: superBit | admin | audit,
  SuperAuditor: superBit | audit | use,
  OrgAdmin: admin | audit,
  OrgAuditor: audit | use,
  User: use,
  Anon: 0,
} as const;

/** The bits that each level of access needs. SuperAuditor holds the super bit, so `superAdmin` needs admin too. */
export const REQUIRED_BITS = { everyone: 0, use, audit, admin, superAdmin: superBit | admin } as const;
export type Permission = keyof typeof REQUIRED_BITS;

const ADMIN_AREA_BITS = superBit | admin | audit;

type RoleSource = Pick<Profile, 'role' | 'current_org_roles'>;

export function holds(role: number, bits: number): boolean {
  return (role & bits) === bits;
}

/** Every bit that the profile holds in its current organisation. */
export function permissionSum({ role, current_org_roles: organisationRoles }: RoleSource): number {
  if (role === 'Admin') return ROLES.SuperAdmin | ROLES.User;
  if (organisationRoles.includes('Admin')) return ROLES.OrgAdmin | ROLES.User;
  if (role === 'Auditor' || organisationRoles.includes('Auditor')) return ROLES.OrgAuditor;
  return ROLES.User;
}

/** The role for the admin area, or 0 when the profile has none here. */
export function adminAreaRole(profile: RoleSource): number {
  return permissionSum(profile) & ADMIN_AREA_BITS;
}

export function isAdminArea(role: number): boolean {
  return (role & ADMIN_AREA_BITS) !== 0;
}

/**
 * A stored role picks the area; the profile decides the bits. So somebody who was promoted since their last visit
 * is not held to the older role, and a made-up value grants nothing.
 */
export function chooseRole(profile: RoleSource, administersOrganisations: boolean, stored?: number): number {
  if (stored === ROLES.User || !administersOrganisations) return ROLES.User;
  return adminAreaRole(profile) || ROLES.User;
}
