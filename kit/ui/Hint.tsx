import {
  cloneElement,
  type FocusEvent,
  type HTMLAttributes,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  Suspense,
  useContext,
  useEffect,
  useState,
} from 'react';
import { PagePresenceContext } from '@store/pagePresence';
import { Boundary } from './Boundary';
import { lazyPart } from './lazyPart';

export const OpenHint = lazyPart(() => import(/* webpackChunkName: "popups" */ './popups/OpenHint'));

/** Before it shows, and again before it goes, which lets the pointer move onto it. */
const DELAY = 250;

interface HintProps {
  content: ReactNode;
  /** What a screen reader says after the control's name. */
  description?: string;
  side?: 'above' | 'after';
  /** The control. Its own handlers of pointer and focus are replaced. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

/** A tooltip that costs nothing until it shows: a page has dozens, and Fluent's sets each one up in full. */
export function Hint({ content, description, side = 'above', children }: HintProps): ReactNode {
  const presence = useContext(PagePresenceContext);
  const [wanted, setWanted] = useState<HTMLElement>();
  const [target, setTarget] = useState<HTMLElement>();
  const close = (): void => {
    setWanted(undefined);
    setTarget(undefined);
  };
  useEffect(() => {
    if (wanted === target) return undefined;
    const timer = setTimeout(() => setTarget(wanted), DELAY);
    return () => clearTimeout(timer);
  }, [wanted, target]);
  // A control on a page that is put away hears of no pointer or focus leaving it.
  useEffect(() => wanted && presence.watch(close), [wanted, presence]);
  const control = cloneElement(children, {
    'aria-description': description,
    onPointerEnter: ({ currentTarget }: PointerEvent<HTMLElement>) => setWanted(currentTarget),
    onPointerLeave: () => setWanted(undefined),
    onFocus: ({ currentTarget }: FocusEvent<HTMLElement>) =>
      currentTarget.matches(':focus-visible') && setWanted(currentTarget),
    onBlur: close,
  });
  const isCovered = children.props['aria-expanded'] === true;
  return (
    <>
      {control}
      {target && !isCovered && (
        <Boundary>
          <Suspense>
            <OpenHint
              target={target}
              side={side}
              content={{ children: content, onPointerEnter: () => setWanted(target) }}
              onClose={close}
            />
          </Suspense>
        </Boundary>
      )}
    </>
  );
}
