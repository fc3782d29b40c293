import { Link } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { sortedByName } from '@contract/text/names';
import { useText } from '@kit/text/useText';

const FIRST_NAMES = 4;

/** The first few, and the rest on request. */
export function Names({ names }: { names: readonly string[] }): ReactNode {
  const t = useText();
  const [isWhole, setWhole] = useState(false);
  const shown = sortedByName(names, String).slice(0, isWhole ? undefined : FIRST_NAMES);
  const count = names.length - shown.length;
  return (
    <>
      {shown.join(', ')}{' '}
      {count > 0 && (
        <Link type="button" inline onClick={() => setWhole(true)}>
          {t('andMore', { count })}
        </Link>
      )}
    </>
  );
}
