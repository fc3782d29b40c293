import { Button } from '@fluentui/react-components';
import { ErrorCircleRegular } from '@fluentui/react-icons/svg/error-circle';
import { Component, type ReactNode } from 'react';
import { useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';

function PageFailure({ error }: { error: Error }): ReactNode {
  const t = useText();
  return (
    <Placeholder
      icon={<ErrorCircleRegular />}
      title={t('state.pageFailed')}
      detail={error.name === 'ChunkLoadError' ? t('state.staleCode') : error.message}
    >
      <Button appearance="primary" onClick={() => window.location.reload()}>
        {t('state.reload')}
      </Button>
    </Placeholder>
  );
}

/** Keeps the shell usable when one page cannot load or render. */
export class PageBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: unknown): { error: Error } {
    return { error: error instanceof Error ? error : new Error(String(error)) };
  }

  override render(): ReactNode {
    return this.state.error ? <PageFailure error={this.state.error} /> : this.props.children;
  }
}
