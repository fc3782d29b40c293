import { Button } from '@fluentui/react-components';
import { EyeRegular } from '@fluentui/react-icons/svg/eye';
import { type ReactNode, useState } from 'react';
import type { OperationName } from '@contract/endpoints';
import { textOf } from '@contract/json';
import type { Action } from '@kit/actions/action';
import { passMfaCheck } from '@kit/form/mfaCheck';
import { useText } from '@kit/text/useText';
import { CodeValue, CopyButton, Empty } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { FactsDialog } from '@kit/values/interactiveFormatters';

/** It can be copied without ever being on the screen. */
function MaskedValue({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const t = useText();
  const [isShown, setShown] = useState(false);
  if (!value) return <Empty />;
  return (
    <>
      {isShown ? (
        <CodeValue value={value} />
      ) : (
        <>
          ••••••••
          <CopyButton text={textOf(value)} />
        </>
      )}
      <Button appearance="transparent" size="small" onClick={() => setShown(!isShown)}>
        {t(isShown ? 'hide' : 'show')}
      </Button>
    </>
  );
}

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
      const row = await context.client.call(operation, { id: textOf(context.row.id) });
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
