import { CONSOLE_BASE } from '@contract/api/http';
import type { Context } from '../../engine/requests/context';
import type { Wording } from '../common/notices';
import type { User } from '../identity/userState';
import { addressing } from '../mail/language';
import { queueMail } from '../mail/outbox';
import { postMessage } from './postMessage';

/** A site message always goes out. Mail goes to those whom `wantsMail` picks: by default, whoever has it switched on. */
export function notify(
  context: Context,
  userIds: readonly string[],
  wording: Wording,
  wantsMail: (user: User) => boolean = (user) => user.receive_backends.includes('email'),
): void {
  for (const user of postMessage(context, userIds, wording).filter(wantsMail)) {
    const { subject, facts = [], link } = wording(addressing(user, context));
    queueMail(context, user, {
      to: user.email,
      subject,
      paragraphs: [subject, ...facts.filter(([, value]) => value).map(([label, value]) => `${label}: ${value}`)],
      link: link && { ...link, path: CONSOLE_BASE + link.path },
    });
  }
}
