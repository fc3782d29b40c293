import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import type { JsonObject } from '@contract/api/json';
import type { Decision, RequestType } from '@contract/tickets/tickets';
import { callerFor } from '../domains/identity/signIns';
import { openConfirmation } from '../domains/tickets/confirmations';
import { openRequest } from '../domains/tickets/requests';
import type { Ticket } from '../domains/tickets/tickets';
import { decide, reply } from '../domains/tickets/workflow';
import { contains } from '../engine/queries/conditions';
import { Context } from '../engine/requests/context';
import { DAY } from '../engine/fields/common';

const HOUR = DAY / 24;

/** A sample person, found by their name, acting some hours ago. */
function acting(name: string, hoursAgo: number, context: Context): Context {
  const user = context.records('users').first({ name });
  if (!user) throw new Error(`The demo has no ${name}`);
  const request = { ...context.request, time: context.request.time - hoursAgo * HOUR };
  return new Context(context.services, request, context).as(callerFor(user, context));
}

function ask(type: RequestType, head: JsonObject, meta: JsonObject, days: number, applicant: Context): Ticket {
  const { time } = applicant.request;
  const period = {
    apply_date_start: new Date(time).toISOString(),
    apply_date_expired: new Date(time + days * DAY).toISOString(),
  };
  return openRequest({ ...head, type, org_id: applicant.organisationId, meta: { ...meta, ...period } }, applicant)[0];
}

/** Requests in every state, through the real workflow. Only the first organisation has them, to keep the queue short. */
export function addTickets(context: Context): void {
  if (context.organisationId !== DEFAULT_ORGANISATION_ID) return;
  const as = (name: string, hoursAgo: number): Context => acting(name, hoursAgo, context);
  const account = (name: string): string[] => context.records('systemUsers').ids({ name });
  const hosts = (part: string, name: string): JsonObject => ({
    apply_assets: context.records('assets').ids(contains('hostname', part)).slice(0, 2),
    apply_system_users: account(name),
    apply_actions: name === 'readonly' ? ['connect'] : ['all'],
  });
  const askForHosts = (title: string, comment: string, meta: JsonObject, days: number, applicant: Context): Ticket =>
    ask('apply_asset', { title, comment }, meta, days, applicant);
  const settle = ({ id }: Ticket, decision: Decision, hoursAgo: number): void => {
    const manager = as('Sample Manager', hoursAgo);
    decide(manager.records('tickets').get(id), decision, manager);
  };

  const me = 'Sample User';
  const cache = hosts('prod-cache', 'readonly');
  settle(askForHosts('Check cache evictions', 'Hit rate has dropped.', cache, 10, as(me, 120)), 'approved', 119);
  const refused = askForHosts('Fix an order by hand', 'One row.', hosts('prod-db', 'deploy'), 1, as(me, 75));
  reply(refused, 'Please send the statement to the database admins instead.', as('Sample Manager', 74));
  settle(refused, 'rejected', 74);

  const reason = 'Checkout times out for some customers since the last release.';
  const logs = askForHosts('Read the API logs', reason, hosts('prod-api', 'readonly'), 7, as(me, 26));
  reply(logs, 'Do you need both hosts?', as('Sample Manager', 25));
  reply(logs, 'Yes, the load balancer alternates between them.', as(me, 24));
  const builds = hosts('tools-ci', 'deploy');
  askForHosts('Upgrade the build agents', 'The compiler is out of support.', builds, 14, as('Sample Developer 2', 5));
  const orders = {
    apply_category: 'db',
    apply_type: 'mysql',
    apply_system_users: account('reporting'),
    apply_applications: context.records('applications').ids({ name: 'Orders' }),
  };
  const auditors = context.records('users').ids({ name: 'Sample Auditor' });
  context.records('ticketFlows').create({
    type: 'apply_application',
    approval_level: 2,
    rules: [
      { strategy: 'super_org_admin', assignees: [], asks_owners: false },
      { strategy: 'custom_user', assignees: auditors, asks_owners: false },
    ],
  });
  settle(
    ask(
      'apply_application',
      { title: 'Compare refund totals', comment: 'The ledger and the shop disagree.' },
      orders,
      30,
      as(me, 8),
    ),
    'approved',
    7,
  );
  ask(
    'apply_application',
    { title: 'Quarterly order figures', comment: 'For the quarterly report.' },
    orders,
    30,
    as('Sample Operator 1', 2),
  );

  const contractor = as('Sample Contractor 2', 50);
  const reviewer = as('Sample Manager', 50);
  const held = openConfirmation(contractor, {
    type: 'login_confirm',
    applicant: contractor.caller.id,
    reviewers: [reviewer.caller.id],
  });
  decide(reviewer.records('tickets').get(held), 'approved', reviewer);
}
