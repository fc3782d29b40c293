import { personLabel, ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { raiseAlert } from '../common/alerts';
import { allUsers } from '../common/beyondScope';
import type { Fact } from '../common/notices';

type User = Stored<'users'>;

function madeBy({ t, signedIn }: Context): Fact {
  return [t('alert.by'), signedIn ? personLabel(signedIn.name, signedIn.username) : 'Gatehouse'];
}

const pageOf = ({ id }: User): string => `/users/users/${id}?oid=${ROOT_ORGANISATION_ID}`;

export function alertOfSystemAdmin(context: Context, user: User): void {
  // The first one comes with the installation.
  if (allUsers(context).ids({ role: 'Admin' }).length === 1 && !context.signedIn) return;
  raiseAlert(context, 'NewAdminAlert', (speaking) => ({
    subject: speaking.t('alert.systemAdmin', { user: personLabel(user.name, user.username) }),
    facts: [madeBy(speaking)],
    link: { path: pageOf(user), text: speaking.t('alert.openUser') },
  }));
}

export function alertOfOrganisationAdmin(context: Context, user: User, organisationId: string): void {
  // A system admin gains nothing by it.
  if (user.role === 'Admin') return;
  const organisation = context.describe('organisations', organisationId);
  raiseAlert(context, 'NewAdminAlert', (speaking) => ({
    subject: speaking.t('alert.organisationAdmin', { user: personLabel(user.name, user.username), organisation }),
    facts: [madeBy(speaking)],
    link: { path: pageOf(user), text: speaking.t('alert.openUser') },
  }));
}

/** A name that no user has is left out: it may be a password that was typed into the wrong box. */
export function alertOfLockedUser(context: Context, username: string, minutes: number): void {
  const user = allUsers(context).named({ username });
  raiseAlert(context, 'LockoutAlert', ({ t, request }) => ({
    subject: user ? t('alert.userLocked', { user: personLabel(user.name, user.username) }) : t('alert.nameLocked'),
    facts: [
      [t('alert.address'), request.address],
      [t('alert.minutes'), String(minutes)],
    ],
    link: user && { path: pageOf(user), text: t('alert.openUser') },
  }));
}

export function alertOfLockedAddress(context: Context, minutes: number): void {
  raiseAlert(context, 'LockoutAlert', ({ t, request }) => ({
    subject: t('alert.addressLocked', { address: request.address }),
    facts: [[t('alert.minutes'), String(minutes)]],
  }));
}
