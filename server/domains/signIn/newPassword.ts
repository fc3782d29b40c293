import type { Context } from '../../engine/requests/context';
import { parseBody } from '../../engine/records/input';
import { html } from '../../pages/html';
import { input, type PageContent } from '../../pages/layout';
import { chooseOwnPassword, passwordInput } from '../identity/passwords';
import type { User } from '../identity/userState';

export function newPasswordForm({ t }: Context): PageContent['form'] {
  const options = { type: 'password', autocomplete: 'new-password' } as const;
  return {
    inputs: html`${input('new_password', t('page.newPassword'), { ...options, focused: true })}
    ${input('new_password_again', t('page.newPasswordAgain'), options)}`,
    submit: t('page.continue'),
  };
}

/** Throws `Invalid`, before anything is written. */
export function submitNewPassword(user: User, context: Context): void {
  const given = parseBody({ new_password: passwordInput(), new_password_again: passwordInput() }, context);
  chooseOwnPassword(user, given, context);
}
