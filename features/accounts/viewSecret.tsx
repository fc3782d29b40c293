import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import type { AnyRow } from '@contract/api/fieldPaths';
import type { AnswerOf } from '@contract/endpoints';
import type { Identified } from '@contract/endpoints/common';
import type { Action } from '@kit/actions/action';
import { passMfaCheck } from '@kit/form/mfaCheck';
import type { FactList } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import { FactsDialog } from '@kit/values/interactiveFormatters';
import { operationApi } from '@store/operationApi';
import { MaskedValue } from './MaskedValue';

export const masked = <const Path extends string>(field: Path): ShownField<AnyRow, Path> => ({
  field,
  cell: MaskedValue,
});

/** The answer is fetched anew each time and never cached, so every view is logged and none lingers in the store. */
export function viewSecret<Name extends 'accountSecret' | 'applicationAccountSecret'>(
  operation: Name,
  facts: FactList<Awaited<AnswerOf<Name>>>,
): Action<Identified> {
  return {
    id: 'viewSecret',
    title: 'accounts:viewSecret',
    icon: <EyeRegular />,
    keys: 'v',
    target: 'one',
    async run(context) {
      if (!(await passMfaCheck(context))) return false;
      const row = await context.send(operationApi(operation), { parameters: { id: context.row.id } });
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
