import { Link } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import type { Excerpt } from './excerpt';
import { useExcerpt } from './useExcerpt';

const MORE_NAMES = 500;

/** The first few, and more on request. */
export function Names({ names }: { names: Excerpt<string> }): ReactNode {
  const t = useText();
  const { shown, hiddenCount, showMore } = useExcerpt(names, MORE_NAMES);
  return (
    <>
      {shown.join(', ')}{' '}
      {hiddenCount > 0 && (
        <Link type="button" inline onClick={showMore}>
          {t('andMore', { count: hiddenCount })}
        </Link>
      )}
    </>
  );
}
