import { isObject, type Json } from '@contract/api/json';
import { allOf, type Condition, equals, isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { invalidField, notFound, refusal } from '../../../engine/requests/errors';
import { port } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { choice } from '../../../engine/fields/scalars';
import { list } from '../../../engine/fields/structures';
import { parseBody, parseFields } from '../../../engine/records/input';
import { queryCondition } from '../../../engine/queries/listQuery';
import { created, defineOperation, Reply } from '../../../engine/requests/route';
import { admin } from '../../../engine/requests/rules';
import type { Stored } from '../../../engine/models/tables';
import { sql } from '../../../storage/sql';
import { isUnderNode } from '../../assets/nodePaths';
import { startJob } from '../queue/queue';
import { connectToGateway } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { latestVersion } from './models';
import { accountTargets, hostTargets, runVersion, startTask } from './startTask';

const HOST_ACTIONS = { test: 'ping', refresh: 'facts' } as const;

export const CAN_BE_PUSHED = sql`systemuser in (select id from system_users where type = 'common' and login_mode = 'auto')`;

const started = (task: string): Reply => created({ task });

/** The path's record, with the context of its own organisation, since the request may come from the root one. */
function addressed<Name extends 'assets' | 'nodes' | 'systemUsers' | 'accounts' | 'tasks'>(
  table: Name,
  context: Context,
): [Stored<Name>, Context] {
  const record = context.records(table).get(context.parameter('id'));
  return [record, context.within(record.org_id)];
}

const actionOf = <const Name extends string>(context: Context, names: readonly [Name, ...Name[]]): Name =>
  parseBody({ action: choice('taskAction', names) }, context).action;

/** The ids under `key` in the body narrow the accounts. Without the key, all are meant; an empty list means none. */
function namedIn(context: Context, key: 'assets' | 'system_users'): Condition | undefined {
  const [table, column] = key === 'assets' ? (['assets', 'asset'] as const) : (['systemUsers', 'systemuser'] as const);
  const ids = parseFields({ [key]: list(reference(table)) }, context.request.body, context)[key];
  return ids && isIn(column, ids);
}

function startOnAccounts(
  context: Context,
  isPush: boolean,
  subject: { id: string; name: string },
  which: readonly (Condition | undefined)[],
): Reply {
  const targets = accountTargets(context, allOf([...which, isPush ? CAN_BE_PUSHED : undefined]));
  if (isPush && targets.length === 0) throw refusal(400, 'no_targets', context.t('task.nothingToPush'));
  return started(startTask(context, isPush ? 'push' : 'verify', subject, targets));
}

export const taskOperations = [
  defineOperation('runTask', {
    rule: admin,
    run(context) {
      const [task, home] = addressed('tasks', context);
      const version = latestVersion(task.id, home);
      if (!version) throw notFound(context.t);
      return { task: runVersion(home, version) };
    },
  }),
  defineOperation('assetTask', {
    rule: admin,
    run(context) {
      const [{ id, hostname: name }, home] = addressed('assets', context);
      const action = actionOf(home, ['test', 'refresh', 'test_system_user', 'push_system_user']);
      if (action === 'test' || action === 'refresh')
        return started(startTask(home, HOST_ACTIONS[action], { id, name }, [{ asset: id, systemuser: '' }]));
      const which = [equals('asset', id), namedIn(home, 'system_users')];
      return startOnAccounts(home, action === 'push_system_user', { id, name }, which);
    },
  }),
  defineOperation('assetsTask', {
    rule: admin,
    run(context) {
      const kind = HOST_ACTIONS[actionOf(context, ['test', 'refresh'])];
      const { assets: ids } = parseBody({ assets: list(reference('assets'), { required: true, min: 1 }) }, context);
      const chosen = isIn('assets.id', ids);
      const home = context.within(context.records('assets').get(ids[0] ?? '').org_id);
      const targets = hostTargets(home, chosen);
      if (targets.length < new Set(ids).size) throw invalidField('assets', context.t('task.assetsApart'));
      // One task for every choice, or the list of tasks would gain a row with each.
      return started(startTask(home, kind, { id: 'chosen', name: context.t('task.chosenAssets') }, targets));
    },
  }),
  defineOperation('nodeTask', {
    rule: admin,
    run(context) {
      const [node, home] = addressed('nodes', context);
      const kind = HOST_ACTIONS[actionOf(home, ['test', 'refresh'])];
      return started(
        startTask(home, kind, { id: node.id, name: node.full_value }, hostTargets(home, isUnderNode(node))),
      );
    },
  }),
  defineOperation('systemUserTask', {
    rule: admin,
    run(context) {
      const [systemUser, home] = addressed('systemUsers', context);
      const isPush = actionOf(home, ['test', 'push']) === 'push';
      return startOnAccounts(home, isPush, systemUser, [equals('systemuser', systemUser.id), namedIn(home, 'assets')]);
    },
  }),
  defineOperation('verifyAccount', {
    rule: admin,
    run(context) {
      const [{ id }, home] = addressed('accounts', context);
      actionOf(home, ['test']);
      return startOnAccounts(home, false, { id, name: home.describe('accounts', id) }, [equals('accounts.id', id)]);
    },
  }),
  defineOperation('verifyAccounts', {
    rule: admin,
    run(context) {
      actionOf(context, ['test']);
      const { asset } = parseBody({ asset: reference('assets') }, context, {
        asset: context.request.query.asset ?? '',
      });
      const { hostname: name, org_id } = context.records('assets').get(asset);
      const home = context.within(org_id);
      return startOnAccounts(home, false, { id: asset, name }, [queryCondition(home.modelOf('accounts'), home)]);
    },
  }),
  defineOperation('recountAssets', {
    rule: admin,
    run(context) {
      const counts = { assets: context.records('assets').count(), nodes: context.records('nodes').count() };
      const task = startJob(context, {
        name: context.t('task.recount'),
        work: ({ log }) => Promise.resolve(log.line(context.t('task.recounted', counts), 'success')).then(() => true),
      });
      return { task };
    },
  }),
  defineOperation('testGateway', {
    rule: admin,
    async prepare(context) {
      const gateway = context.records('gateways').get(context.parameter('id'));
      const body: Json = isObject(context.request.body) ? context.request.body : {};
      const given = parseFields({ port: port() }, body, context).port ?? gateway.port;
      try {
        (await connectToGateway(context, gateway, context.services.background.signal, given)).end();
        return { gateway, given };
      } catch (error) {
        if (!(error instanceof HostFailure)) throw error;
        return { gateway, given, error: error.message };
      }
    },
    run(context, { gateway, given, error }) {
      if (given === gateway.port) context.records('gateways').set(gateway, { is_connective: !error });
      return error ? new Reply(400, { error }) : new Reply(200, '"ok"', { contentType: 'application/json' });
    },
  }),
];
