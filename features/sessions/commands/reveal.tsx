import { Button } from '@fluentui/react-components';
import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import type { Identified } from '@contract/endpoints/common';
import type { CommandRow } from '@contract/endpoints/sessions';
import { MASK } from '@contract/sessions/mask';
import type { Action } from '@kit/actions/action';
import { passMfaCheck } from '@kit/form/mfaCheck';
import { Modal } from '@kit/ui/Modal';
import { operationApi } from '@store/operationApi';
import { CommandText } from './parts';

/** The answer is fetched anew each time and never cached, so every view is logged and none lingers in the store. */
export function revealCommand<Item extends Identified>(
  operation: 'revealCommand' | 'revealBatchCommand' | 'revealHeldCommand',
  textOf: (row: Partial<Item>) => string | undefined,
): Action<Item> {
  return {
    id: 'reveal',
    title: 'command.reveal',
    icon: <EyeRegular />,
    keys: 'v',
    target: 'one',
    access: { permission: 'everyone', extension: 'maskedCommands' },
    applies: ({ row }) => textOf(row)?.includes(MASK) ?? false,
    async run(context) {
      const { send, dialogs, row, t } = context;
      if (!(await passMfaCheck(context))) return false;
      const { command, output } = await send(operationApi(operation), { parameters: { id: row.id } });
      return dialogs.open((close) => (
        <Modal
          title={t('command.revealed')}
          size="medium"
          buttons={<Button onClick={() => close()}>{t('close')}</Button>}
          onClose={close}
        >
          <CommandText input={command} output={output} />
        </Modal>
      ));
    },
  };
}

export const revealInLog = revealCommand<CommandRow>('revealCommand', ({ input, output }) => [input, output].join());
