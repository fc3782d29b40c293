import { allOf, isIn } from '../../../engine/queries/conditions';
import { refusal } from '../../../engine/requests/errors';
import { reference } from '../../../engine/fields/relations';
import { list } from '../../../engine/fields/structures';
import { parseBody } from '../../../engine/records/input';
import { created, defineOperation } from '../../../engine/requests/route';
import { admin } from '../../../engine/requests/rules';
import { CAN_BE_PUSHED } from '../tasks/operations';
import { startTask } from '../tasks/startTask';

/**
 * Pushes over the links that the body names, also onto accounts that Gatehouse did not make. The consent holds for
 * this run alone: running its task again is an ordinary push.
 */
export const takeOverAccounts = defineOperation('takeOverAccounts', {
  rule: admin,
  takes: { body: { accounts: list(reference('accounts')) } },
  run(context) {
    const { accounts } = parseBody({ accounts: list(reference('accounts'), { min: 1 }) }, context);
    const links = context.records('accounts').all(allOf([isIn('accounts.id', accounts), CAN_BE_PUSHED]));
    const [first] = links;
    if (!first) throw refusal(400, 'no_targets', context.t('task.nothingToPush'));
    if (links.some(({ org_id }) => org_id !== first.org_id))
      throw refusal(400, 'mixed_organisations', context.t('task.oneOrganisation'));
    const home = context.within(first.org_id);
    const subject = links.every(({ systemuser }) => systemuser === first.systemuser)
      ? home.records('systemUsers').get(first.systemuser)
      : { id: first.asset, name: home.records('assets').get(first.asset).hostname };
    const targets = links.map(({ asset, systemuser }) => ({ asset, systemuser }));
    return created({ task: startTask(home, 'push', subject, targets, { pushMode: 'takeOver' }) });
  },
});
