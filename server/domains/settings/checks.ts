import { matchesAddress } from '@contract/access/addresses';
import type { Context } from '../../engine/requests/context';
import { Faults } from '../../engine/requests/errors';
import type { Settings } from './values';

/** What no single field can tell. `next` is every setting as it would be after the save. */
export function checkTogether(given: Partial<Settings>, next: Settings, { request: { address }, t }: Context): void {
  const faults = new Faults();
  const need = (...names: (keyof Settings)[]): void => {
    for (const name of names) if (!next[name]) faults.add(name, t('setting.neededWhileOn'));
  };
  if (matchesAddress(given.SECURITY_LOGIN_IP_BLACK_LIST ?? [], address))
    faults.add('SECURITY_LOGIN_IP_BLACK_LIST', t('setting.blocksOneself', { address }));
  if (given.ANNOUNCEMENT && (given.ANNOUNCEMENT.SUBJECT === '') !== (given.ANNOUNCEMENT.CONTENT === ''))
    faults.add('ANNOUNCEMENT', t('setting.wholeAnnouncement'));
  const namesMailServer = given.EMAIL_HOST ?? given.EMAIL_HOST_USER ?? given.EMAIL_HOST_PASSWORD ?? given.EMAIL_FROM;
  const needsMailUser = next.EMAIL_HOST && (next.EMAIL_HOST_PASSWORD !== null || !next.EMAIL_FROM);
  if (namesMailServer !== undefined && needsMailUser && !next.EMAIL_HOST_USER)
    faults.add('EMAIL_HOST_USER', t('setting.needsMailUser'));
  const sendsAsUser = next.EMAIL_HOST && next.EMAIL_HOST_USER && !next.EMAIL_FROM;
  if (namesMailServer !== undefined && sendsAsUser && !next.EMAIL_HOST_USER.includes('@'))
    faults.add('EMAIL_FROM', t('setting.needsSender', { user: next.EMAIL_HOST_USER }));
  if (next.EMAIL_USE_SSL && next.EMAIL_USE_TLS) faults.add('EMAIL_USE_TLS', t('setting.oneEncryption'));
  if (next.AUTH_LDAP || next.AUTH_LDAP_SYNC_IS_PERIODIC) need('AUTH_LDAP_SERVER_URI', 'AUTH_LDAP_SEARCH_OU');
  if (next.AUTH_LDAP_SYNC_IS_PERIODIC && !next.AUTH_LDAP_SYNC_CRONTAB && !next.AUTH_LDAP_SYNC_INTERVAL)
    faults.add('AUTH_LDAP_SYNC_CRONTAB', t('schedule.needsOne'));
  if (next.AUTH_OPENID) {
    need('AUTH_OPENID_CLIENT_ID');
    if (next.AUTH_OPENID_KEYCLOAK) need('AUTH_OPENID_SERVER_URL', 'AUTH_OPENID_REALM_NAME');
    else need('AUTH_OPENID_PROVIDER_ENDPOINT');
  }
  faults.throwIfAny();
}
