import { type ReactNode, type Ref, Suspense, useContext, useEffect, useImperativeHandle, useState } from 'react';
import { flushSync } from 'react-dom';
import { useHotkeys } from 'react-hotkeys-hook';
import { PALETTE_KEYS } from '@kit/commands/bindings';
import { CommandRegistryContext } from '@kit/commands/commandRegistry';
import { HeldKeys } from '@kit/commands/heldKeys';
import { PartBoundary } from '@kit/ui/Boundary';
import { lazyPart } from '@kit/ui/lazyPart';
import { ModalSurface } from '@kit/ui/Modal';
import { firstQuestionOf, type Step } from './steps';

export const Palette = lazyPart(async () => (await Promise.all([import('./Palette'), ModalSurface.load()]))[0]);

/** Opens the palette on its key, for a command's questions, and through `openRef`. */
export function PaletteHost({ openRef }: { openRef: Ref<() => void> }): ReactNode {
  const registry = useContext(CommandRegistryContext);
  const [shown, setShown] = useState<{ beneath: object | undefined; start?: Step }>();
  // At once, so that the input is there for the very next key, and gone before a command's own dialog opens.
  const open = (): void => flushSync(() => setShown({ beneath: registry.topLayer }));
  const close = (): void => flushSync(() => setShown(undefined));
  useImperativeHandle(openRef, () => open);
  useEffect(
    () =>
      registry.addAsker((command) =>
        flushSync(() => setShown({ beneath: registry.topLayer, start: firstQuestionOf(command) })),
      ),
    [registry],
  );
  useHotkeys(PALETTE_KEYS, () => (shown ? close() : open()), {
    useKey: true,
    enableOnFormTags: true,
    preventDefault: true,
  });
  if (!shown) return null;
  return (
    <PartBoundary onFailure={() => setShown(undefined)}>
      <Suspense fallback={<HeldKeys />}>
        <Palette {...shown} onClose={close} />
      </Suspense>
    </PartBoundary>
  );
}
