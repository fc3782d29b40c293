import type { ReactNode } from 'react';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { readableName } from '@kit/values/NameParts';

/** A link between two records is logged under both their names. The tooltip has the text as it was logged. */
export function ResourceName({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const logged = typeof value === 'string' ? value : '';
  return <PlainText text={logged.split(' – ').map(readableName).join(' – ')} hint={logged} />;
}
