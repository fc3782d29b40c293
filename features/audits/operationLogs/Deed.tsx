import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { displayText, PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

/** A core logs a change to a relation as `add` or `remove`, and has no words for those two. */
export function Deed(props: FormatterProps): ReactNode {
  const t = useText();
  const { value } = props;
  return <PlainText text={value === 'add' || value === 'remove' ? t(`audits:action.${value}`) : displayText(props)} />;
}
