import {
  type ReactNode,
  type Ref,
  Suspense,
  useCallback,
  useContext,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { useHotkeys } from 'react-hotkeys-hook';
import { PALETTE_KEYS } from '@kit/commands/bindings';
import { CommandRegistryContext } from '@kit/commands/commandRegistry';
import { PartBoundary } from '@kit/ui/Boundary';
import { lazyPart } from '@kit/ui/lazyPart';
import { ModalSurface } from '@kit/ui/Modal';
import { StandIn } from './StandIn';
import { firstQuestionOf, type Step } from './steps';

export const Palette = lazyPart(async () => (await Promise.all([import('./Palette'), ModalSurface.load()]))[0]);

/** Opens the palette on its key, for a command's questions, and through `openRef`. */
export function PaletteHost({ openRef }: { openRef: Ref<() => void> }): ReactNode {
  const registry = useContext(CommandRegistryContext);
  const [shown, setShown] = useState<{ beneath: object | undefined; start?: Step }>();
  const opener = useRef<Element>(null);
  // At once, so that the input is there for the very next key, and gone before a command's own dialog opens.
  const openAt = useCallback(
    (start?: Step): void => {
      opener.current = document.activeElement;
      flushSync(() => setShown({ beneath: registry.topLayer, start }));
    },
    [registry],
  );
  const open = (): void => openAt();
  const close = (): void => {
    flushSync(() => setShown(undefined));
    // A dialog that had to be loaded first knows only the stand-in as its opener.
    if (document.activeElement === document.body && opener.current instanceof HTMLElement) opener.current.focus();
    opener.current = null;
  };
  useImperativeHandle(openRef, () => open);
  useEffect(() => registry.addAsker((command) => openAt(firstQuestionOf(command))), [registry, openAt]);
  useHotkeys(PALETTE_KEYS, () => (shown ? close() : open()), {
    useKey: true,
    enableOnFormTags: true,
    preventDefault: true,
  });
  if (!shown) return null;
  return (
    <PartBoundary onFailure={() => queueMicrotask(close)}>
      <Suspense fallback={<StandIn />}>
        <Palette {...shown} onClose={close} />
      </Suspense>
    </PartBoundary>
  );
}
