import { Button } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { useText } from '@kit/text/useText';
import { CodeValue, CopyButton, Empty } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

/** It can be copied without ever being on the screen. */
export function MaskedValue({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const t = useText();
  const [isShown, setShown] = useState(false);
  if (typeof value !== 'string' || !value) return <Empty />;
  return (
    <>
      {isShown ? (
        <CodeValue value={value} />
      ) : (
        <>
          ••••••••
          <CopyButton text={value} />
        </>
      )}
      <Button appearance="transparent" size="small" onClick={() => setShown(!isShown)}>
        {t(isShown ? 'hide' : 'show')}
      </Button>
    </>
  );
}
