import { text } from '../../engine/fields/scalars';
import { parseBody } from '../../engine/records/input';
import { actorName } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { forbidden, refusal } from '../../engine/requests/errors';
import { defineOperation, noContent, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { type Access, isReviewer, isRunning, mayEnd, visibleAccess } from './accesses';

const closingFields = { finding: text({ required: true, max: 1000 }) };

/** The grant stays, switched off, so that the access review can still tell of it. */
export function endAccess(access: Access, context: Context): void {
  if (!isRunning(access, context)) return;
  const home = context.within(access.org_id);
  const grants = home.records('assetPermissions');
  grants.update(grants.get(access.id), { is_active: false });
  home.records('emergencyAccesses').update(access, { date_ended: context.request.time });
}

/** An admin can also end one at its grant, by deleting, shortening or switching off that. */
export function noteEarlyEnds(context: Context): void {
  const { time } = context.request;
  const accesses = wholeSite(context).records('emergencyAccesses');
  for (const access of accesses.all(sql`date_expired > ${time} and date_ended is null`)) {
    if (!isRunning(access, context)) accesses.set(access, { date_ended: time });
  }
}

export const reviewOperations: Route[] = [
  defineOperation('endEmergencyAccess', {
    rule: signedIn,
    run(context) {
      const access = visibleAccess(context, context.parameter('id'));
      if (!mayEnd(access, context)) throw forbidden(context.t('emergency.notReviewer'));
      endAccess(access, context);
      return noContent();
    },
  }),
  defineOperation('closeEmergencyReview', {
    rule: signedIn,
    takes: { body: closingFields },
    run(context) {
      const { t, caller, request } = context;
      const access = visibleAccess(context, context.parameter('id'));
      if (access.user_id === caller.id) throw forbidden(t('emergency.ownReview'));
      if (!isReviewer(access, context)) throw forbidden(t('emergency.notReviewer'));
      if (access.is_closed) throw refusal(400, 'already_closed', t('emergency.closed', { name: access.closed_by }));
      // Otherwise sessions could still be opened that nobody has reviewed.
      if (isRunning(access, context)) throw refusal(400, 'still_running', t('emergency.stillRunning'));
      const { finding } = parseBody(closingFields, context);
      const closing = { is_closed: true, closed_by: actorName(context), date_closed: request.time, finding };
      context.within(access.org_id).records('emergencyAccesses').update(access, closing);
      return noContent();
    },
  }),
];
