import type { Json } from '@contract/api/json';
import type { Finding } from '@contract/identity/leaving';
import { text } from '../../engine/fields/scalars';
import { list, nested } from '../../engine/fields/structures';
import { parseBody, parseFields } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { invalidField, notFound, refusal } from '../../engine/requests/errors';
import { created, defineOperation, download, noContent, type Route } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { checkHostsSoon } from './checks';
import type { Case } from './models';
import { logOnLeaver, offboard, previewOffboarding } from './offboard';
import { administered, leaverIn } from './reach';
import { hostsOf, presentCase, signReport } from './report';
import { rotate } from './secrets';

const MOST_AT_ONCE = 2000;

const succession = { successor: text({ max: 36 }) };
const rotation = { secrets: list(text({ required: true, max: 36 }), { required: true, min: 1, max: MOST_AT_ONCE }) };
const target = nested({ host: text({ required: true, max: 36 }), id: text({ required: true, max: 5000 }) });
const removal = { findings: list(target, { required: true, min: 1, max: MOST_AT_ONCE }) };

const successorIn = (given: Json, context: Context): string => parseFields(succession, given, context).successor ?? '';

/** A system admin can still ask for that of a user who has been deleted. */
function findCase(context: Context): Case | undefined {
  const cases = context.records('offboardings');
  const record = cases.first({ user: context.parameter('id') });
  if (!record || context.caller.role !== 'Admin') leaverIn(context);
  return record;
}

function caseIn(context: Context): Case {
  const record = findCase(context);
  if (!record) throw notFound(context.t);
  return record;
}

function askForRemoval(record: Case, context: Context): void {
  const { t, request } = context;
  const { findings: wanted } = parseBody(removal, context);
  if (context.lookup('users', record.user)?.is_active) throw refusal(409, 'user_active', t('leaving.isActive'));
  const hosts = new Map(hostsOf(record, context).map((host) => [host.id, host]));
  for (const { host: hostId, id } of wanted) {
    const host = hosts.get(hostId);
    const finding = host?.findings.find((each) => each.id === id);
    if (!host || !finding || finding.state === 'kept') throw invalidField('findings', t('leaving.cannotRemove'));
    if (finding.state !== 'found') continue;
    const home = context.within(host.org_id);
    const findings = host.findings.map((each): Finding =>
      each === finding ? { ...each, state: 'removing', cause: '' } : each,
    );
    hosts.set(hostId, { ...host, findings });
    home.records('offboardingHosts').set(host, { findings, date_next: request.time });
    logOnLeaver(home, record.user, 'removal_asked', `${finding.account}@${host.name}: ${finding.name}`);
  }
}

export const leavingRoutes: Route[] = [
  defineOperation('previewOffboarding', {
    rule: admin,
    takes: { query: succession },
    run(context) {
      return previewOffboarding(
        leaverIn(context),
        successorIn({ successor: context.request.query.successor ?? '' }, context),
        context,
      );
    },
  }),
  defineOperation('offboard', {
    rule: admin,
    takes: { body: succession },
    run(context) {
      const record = offboard(leaverIn(context), successorIn(context.request.body, context), context);
      checkHostsSoon(context);
      return created(presentCase(record, context));
    },
  }),
  defineOperation('offboarding', {
    rule: admin,
    run(context) {
      const record = findCase(context);
      return { offboarding: record ? presentCase(record, context) : null };
    },
  }),
  defineOperation('offboardingReport', {
    rule: admin,
    run(context) {
      const record = caseIn(context);
      return download(
        `offboarding-${record.username}.json`,
        'application/json',
        Buffer.from(signReport(record, context)),
      );
    },
  }),
  defineOperation('checkLeaversHosts', {
    rule: admin,
    run(context) {
      const { id: offboarding } = caseIn(context);
      for (const home of administered(context))
        home.records('offboardingHosts').setAll({ offboarding }, { state: 'waiting', date_next: context.request.time });
      checkHostsSoon(context);
      return noContent();
    },
  }),
  defineOperation('removeLeaversTraces', {
    rule: admin,
    takes: { body: removal },
    run(context) {
      askForRemoval(caseIn(context), context);
      checkHostsSoon(context);
      return noContent();
    },
  }),
  defineOperation('rotateSeenSecrets', {
    rule: admin,
    takes: { body: rotation },
    run(context) {
      rotate(caseIn(context), parseBody(rotation, context).secrets, context);
      return noContent();
    },
  }),
];
