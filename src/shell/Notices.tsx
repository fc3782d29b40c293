import { type ReactNode, Suspense, useState } from 'react';
import { describeCause } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { Boundary } from '@kit/ui/Boundary';
import { lazyPart } from '@kit/ui/lazyPart';
import { useAppSelector } from '@store/hooks';

export const Toasts = lazyPart(() => import(/* webpackChunkName: "popups" */ './Toasts'));

/** Notices wait in the store until the toasts' code is there. Where that cannot be fetched, the latest is a plain line. */
export function Notices(): ReactNode {
  const t = useText();
  const latest = useAppSelector(({ notices }) => notices.at(-1));
  const [isNeeded, setNeeded] = useState(false);
  if (latest && !isNeeded) setNeeded(true);
  if (!isNeeded) return null;
  const plainLine = (): ReactNode => (
    <p role="alert">
      {latest?.text} {latest?.error && describeCause(latest.error, t)}
    </p>
  );
  return (
    <Boundary fallback={plainLine}>
      <Suspense>
        <Toasts />
      </Suspense>
    </Boundary>
  );
}
