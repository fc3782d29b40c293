import type { ReactNode } from 'react';
import { valueText } from '@contract/api/json';
import { type MessageKey, useText } from '@kit/text/useText';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

/** The others, such as LDAP, are names in every language. */
const TITLES = new Map<string, MessageKey>([
  ['Password', 'audits:method.password'],
  ['PublicKey', 'audits:method.key'],
]);

export function Method({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const t = useText();
  const title = TITLES.get(valueText(value));
  return <PlainText text={title ? t(title) : valueText(value)} />;
}
