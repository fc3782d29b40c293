import { Component, type ReactNode } from 'react';
import { noticePosted } from '@store/notices';
import { useAppDispatch } from '@store/hooks';
import { dropHeldKeys } from '../commands/heldKeys';
import { rescueDrafts } from '../form/useDraft';
import { describeError } from '../text/describeError';
import { useText } from '../text/useText';

interface BoundaryProps {
  children: ReactNode;
  fallback?: (error: Error, retry: () => void) => ReactNode;
  onFailure?: (error: unknown) => void;
}

/** Confines a failure to load or render, and keeps what had been typed in the forms that it takes down. */
export class Boundary extends Component<BoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: unknown): { error: Error } {
    return { error: error instanceof Error ? error : new Error(String(error)) };
  }

  override componentDidCatch(error: unknown): void {
    rescueDrafts();
    dropHeldKeys();
    this.props.onFailure?.(error);
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? this.props.fallback?.(error, () => this.setState({ error: undefined })) : this.props.children;
  }
}

/** For a part that the page can do without: it goes, and a toast says why. */
export function PartBoundary({ children, onFailure }: Omit<BoundaryProps, 'fallback'>): ReactNode {
  const t = useText();
  const dispatch = useAppDispatch();
  const report = (error: unknown): void => {
    const cause = { status: 500, body: { detail: describeError(error, t) } };
    dispatch(noticePosted({ intent: 'error', text: t('state.partFailed'), error: cause }));
    onFailure?.(error);
  };
  return <Boundary onFailure={report}>{children}</Boundary>;
}
