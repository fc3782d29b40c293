import { formatWireTime } from '@contract/time/datetime';
import { text } from '../../engine/fields/scalars';
import type { Context } from '../../engine/requests/context';
import { created, defineOperation, Reply } from '../../engine/requests/route';
import { anyone } from '../../engine/requests/rules';
import { mustChangePassword } from '../identity/passwords';
import { isMfaEnabled, type User } from '../identity/userState';
import { needsApproval } from './approval';
import { admit, checkPassword, fail, type Failure, type FailureReason, submitted, succeed } from './attempt';
import { releaseScript, SCRIPT, seekApproval } from './holds';
import { acceptCode } from './mfa';
import { openSignIn } from '../identity/signIns';

/** A script cannot go through the pages, so it sends its code along and is refused where a person is needed. */
function unmetStep(user: User, context: Context): FailureReason | undefined {
  if (isMfaEnabled(user, context)) {
    const code = submitted(context, 'otp_code');
    if (!user.otp_secret) return 'mfa_unset';
    if (!code) return 'mfa_required';
    if (!acceptCode(user, user.otp_secret, code, context)) return 'mfa_failed';
  }
  return mustChangePassword(user, context) ? 'password_expired' : undefined;
}

const refuse = ({ reason, message }: Failure): Reply => new Reply(400, { error: reason, msg: message });

export const createToken = defineOperation('createToken', {
  rule: anyone,
  takes: { body: { username: text({ required: true }), password: text({ required: true }), otp_code: text() } },
  prepare: (context) => checkPassword(context),
  run(context, checked) {
    const user = admit(context, checked);
    if ('reason' in user) return refuse(user);
    const { backend } = checked;
    const reason = unmetStep(user, context);
    if (reason) return refuse(fail(context, user.username, reason, backend));
    const isHeld = needsApproval(context, user);
    if (isHeld) {
      const approval = seekApproval(context, user, SCRIPT, backend);
      if ('reason' in approval) return refuse(approval);
      if (!approval.isApproved)
        return new Reply(400, { error: 'login_confirm_wait', msg: context.t('login.askAgain') });
    } else {
      releaseScript(context, user);
    }
    succeed(context, user, backend);
    const { token, signIn } = openSignIn(context, user.id, 'token', { backend, is_approved: isHeld });
    return created({
      token,
      keyword: 'Bearer',
      date_expired: formatWireTime(signIn.date_expired, context.request.zone),
      user: { id: user.id, name: user.name, username: user.username },
    });
  },
});
