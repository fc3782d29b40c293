import type { DirectoryEntry } from '../../../adapters/ldap';

type Values = DirectoryEntry['values'];

/** What Active Directory, 389 or FreeIPA, and OpenLDAP say of an account. Each ignores a request for the others'. */
export const ACCOUNT_ATTRIBUTES = ['useraccountcontrol', 'samaccounttype', 'nsaccountlock', 'pwdaccountlockedtime'];

/** OpenLDAP's lock by an admin. Any other time is a lockout after wrong passwords, which anybody can cause. */
const LOCKED_FOR_GOOD = '000001010000Z';

const USER_ACCOUNT_TYPE = '805306368';

const FLAGS = { disabled: 0x2, trust: 0x800, workstation: 0x1000, domainController: 0x2000 };

const hasAnyFlag = (values: Values, flags: number): boolean => (Number(values.get('useraccountcontrol')) & flags) !== 0;

/** Computers, trusts and groups have a `sAMAccountName` too. */
export function isPerson(values: Values): boolean {
  const type = values.get('samaccounttype');
  if (type && type !== USER_ACCOUNT_TYPE) return false;
  return !hasAnyFlag(values, FLAGS.trust | FLAGS.workstation | FLAGS.domainController);
}

export const isDisabled = (values: Values): boolean =>
  hasAnyFlag(values, FLAGS.disabled) ||
  values.get('nsaccountlock')?.toLowerCase() === 'true' ||
  values.get('pwdaccountlockedtime') === LOCKED_FOR_GOOD;
