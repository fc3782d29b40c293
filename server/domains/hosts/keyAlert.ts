import { now } from '../../engine/fields/common';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { raiseAlert } from '../common/alerts';

/** Keeps what a peer showed in place of its pinned key. The same offer again is no news. */
export function noteOffer(context: Context, pinned: Stored<'hostKeys'>, type: string, fingerprint: string): void {
  context
    .records('hostKeys')
    .set(pinned, { offered_type: type, offered_fingerprint: fingerprint, date_offered: now(context) });
  if (pinned.offered_type === type && pinned.offered_fingerprint === fingerprint) return;
  const address = context.describe('hostKeys', pinned.id);
  raiseAlert(context, 'HostKeyAlert', ({ t }) => ({
    subject: t(pinned.service === 'ssh' ? 'alert.keyChanged' : 'alert.certificateChanged', { address }),
    facts: [
      [t('alert.organisation'), context.describe('organisations', pinned.org_id)],
      [t('alert.pinned'), pinned.fingerprint],
      [t('alert.offered'), fingerprint || t('alert.noTls')],
    ],
    link: { path: `/assets/host-keys?oid=${pinned.org_id}`, text: t('alert.openHostKeys') },
  }));
}
