import { Button } from '@fluentui/react-components';
import { ErrorCircleRegular } from '@fluentui/react-icons/svg/error-circle';
import type { ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { Boundary } from '@kit/ui/Boundary';
import { Placeholder } from '@kit/ui/Placeholder';

function PageFailure({ error, onRetry }: { error: Error; onRetry: () => void }): ReactNode {
  const t = useText();
  const isStale = error.name === 'ChunkLoadError';
  return (
    <Placeholder
      icon={<ErrorCircleRegular />}
      title={t('state.pageFailed')}
      detail={isStale ? t('state.staleCode') : error.message}
    >
      {!isStale && (
        <Button appearance="primary" onClick={onRetry}>
          {t('retry')}
        </Button>
      )}
      <Button appearance={isStale ? 'primary' : 'secondary'} onClick={() => window.location.reload()}>
        {t('state.reload')}
      </Button>
    </Placeholder>
  );
}

/** Keeps whatever surrounds it usable when its children cannot load or render. */
export function PageBoundary({ children, onFailure }: { children: ReactNode; onFailure?: () => void }): ReactNode {
  return (
    <Boundary fallback={(error, retry) => <PageFailure error={error} onRetry={retry} />} onFailure={onFailure}>
      {children}
    </Boundary>
  );
}
