import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { describeCause } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { Boundary } from '@kit/ui/Boundary';
import { lazyPart } from '@kit/ui/lazyPart';
import { useAppSelector } from '@store/hooks';
import type { Notice } from '@store/notices';

export const Toasts = lazyPart(() => import(/* webpackChunkName: "popups" */ './Toasts'));

/** Stands in while the toasts' code cannot be fetched, and tries again for each further notice. */
function PlainLine({ notice, onRetry }: { notice: Notice | undefined; onRetry: () => void }): ReactNode {
  const t = useText();
  const [first] = useState(notice);
  useEffect(() => {
    if (notice !== first) onRetry();
  }, [notice, first, onRetry]);
  return (
    <p role="alert">
      {notice?.text} {notice?.error && describeCause(notice.error, t)}
    </p>
  );
}

/** Notices wait in the store until the toasts' code is there. */
export function Notices(): ReactNode {
  const latest = useAppSelector(({ notices }) => notices.at(-1));
  const [isNeeded, setNeeded] = useState(false);
  if (latest && !isNeeded) setNeeded(true);
  if (!isNeeded) return null;
  return (
    <Boundary fallback={(_error, retry) => <PlainLine notice={latest} onRetry={retry} />}>
      <Suspense>
        <Toasts />
      </Suspense>
    </Boundary>
  );
}
