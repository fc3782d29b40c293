import { CONSOLE_BASE } from '@contract/api/http';
import { causeOf } from '../../adapters/dialling';
import type { Context } from '../../engine/requests/context';
import { Refusal, unavailable } from '../../engine/requests/errors';
import { parseFields } from '../../engine/records/input';
import { logOperation } from '../../engine/records/operationLog';
import { defineOperation, type Route } from '../../engine/requests/route';
import { admin, superAdmin } from '../../engine/requests/rules';
import { referenced } from '../common/beyondScope';
import { controlledUser } from '../identity/userOperations';
import { CATEGORIES } from '../settings/categories';
import { randomToken } from '../identity/signIns';
import { hasMail } from '../settings/values';
import { addressing } from './language';
import { canUseLink, resetMail, storeLink } from './passwordLinks';
import { deliverMail, type Mail } from './send';

/** Somebody is waiting to hear whether it went out, so this waits for the mail server. */
async function deliverOrRefuse(context: Context, mail: Mail, sender?: string): Promise<void> {
  try {
    await deliverMail(context, mail, sender);
  } catch (error) {
    throw new Refusal(400, { error: context.t('mail.failed', { cause: causeOf(error) }) });
  }
}

function requireMail(context: Context): void {
  if (!hasMail(context)) throw unavailable(context.t('mail.notSet'));
}

const { EMAIL_FROM, EMAIL_RECIPIENT } = CATEGORIES.email;

export const mailOperations: Route[] = [
  defineOperation('testMail', {
    rule: superAdmin,
    async prepare(context) {
      const { t } = context;
      if (!hasMail(context)) throw new Refusal(400, { error: t('mail.notSet') });
      const given = parseFields({ EMAIL_FROM, EMAIL_RECIPIENT }, context.request.body, context);
      const to = given.EMAIL_RECIPIENT || referenced(context, 'users', context.caller.id).email;
      const mail = { to, subject: t('mail.testSubject'), paragraphs: [t('mail.testBody')] };
      await deliverOrRefuse(context, mail, given.EMAIL_FROM);
      return to;
    },
    run: ({ t }, to) => ({ msg: t('mail.sent', { to }) }),
  }),
  defineOperation('mailPasswordReset', {
    rule: admin,
    async prepare(context) {
      const user = controlledUser(context);
      requireMail(context);
      if (!canUseLink(user, context)) throw new Refusal(400, { error: context.t('mail.noLinkForUser') });
      const token = randomToken();
      await deliverOrRefuse(context, resetMail(context, user, token));
      return { user, token };
    },
    run(context, { user, token }) {
      controlledUser(context);
      // Stamped with the user as the mail found them, so that an address changed meanwhile voids the link.
      storeLink(context, user, token);
      logOperation(context, context.modelOf('users'), 'update', user, { reset_link: { old: '', new: user.email } });
      return { msg: context.t('mail.sent', { to: user.email }) };
    },
  }),
  defineOperation('mailKeyReset', {
    rule: admin,
    async prepare(context) {
      const user = controlledUser(context);
      const { t } = addressing(user, context);
      requireMail(context);
      await deliverOrRefuse(context, {
        to: user.email,
        subject: t('mail.keySubject'),
        paragraphs: [`${t('mail.greeting')} ${user.name}`, t('mail.keyBody')],
        link: { path: `${CONSOLE_BASE}/users/profile`, text: t('mail.openProfile') },
      });
    },
    run(context) {
      const { email } = context.records('users').update(controlledUser(context), { public_key: null });
      return { msg: context.t('mail.sent', { to: email }) };
    },
  }),
];
