import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import type { OperationName } from '@contract/endpoints';
import { textOf } from '@contract/api/json';
import type { Action } from '@kit/actions/action';
import { passMfaCheck } from '@kit/form/mfaCheck';
import { FactsDialog } from '@kit/values/interactiveFormatters';
import { operationApi } from '@store/operationApi';
import { MaskedValue } from './MaskedValue';

/** The answer is fetched anew each time and never cached, so every view is logged and none lingers in the store. */
export function viewSecret(operation: OperationName, names: readonly string[], secrets: readonly string[]): Action {
  const facts = [...names, ...secrets.map((field) => ({ field, cell: MaskedValue }))];
  return {
    id: 'viewSecret',
    title: 'accounts:viewSecret',
    icon: <EyeRegular />,
    keys: 'v',
    target: 'one',
    async run(context) {
      if (!(await passMfaCheck(context))) return false;
      const row = await context.send(operationApi(operation), { parameters: { id: textOf(context.row.id) } });
      return context.dialogs.open((close) => (
        <FactsDialog
          title={context.t('accounts:secret')}
          source={{ resource: context.source.resource }}
          row={row}
          facts={facts}
          onClose={close}
        />
      ));
    },
  };
}
