import { hasService } from '@contract/settings/publicSettings';
import { importWith } from '@kit/transfer/actions';

/** It meets any policy, and nobody ever sees it. */
function unknownPassword(): string {
  return `${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(48))))}-Aa1`;
}

/** A server ignores a password unless the strategy asks for it, and without mail it cannot send a link to set one. */
export const importUsers = importWith((values, { viewer, t }) => {
  if ((values.source ?? 'local') !== 'local') return { values };
  if (values.password) return { values: { ...values, password_strategy: 'custom' } };
  if (values.password_strategy || hasService(viewer.settings, 'mail'))
    return { values, note: values.password_strategy === 'custom' ? undefined : t('transfer:note.passwordMail') };
  return {
    values: { ...values, password_strategy: 'custom', password: unknownPassword() },
    note: t('transfer:note.noPassword'),
  };
});
