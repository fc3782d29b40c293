import { type ReactNode, useContext, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useHotkeys } from 'react-hotkeys-hook';
import { PALETTE_KEYS } from '@kit/commands/bindings';
import { CommandRegistryContext, type Scope } from '@kit/commands/commandRegistry';
import { Palette } from './Palette';
import { firstQuestionOf, type Step } from './steps';

/** The palette takes the scopes as they are when it opens, so what is listed cannot shift under the user's hands. */
export function usePalette(): { open: () => void; element: ReactNode } {
  const registry = useContext(CommandRegistryContext);
  const [shown, setShown] = useState<{ scopes: Scope[]; start?: Step }>();
  // At once, so that the input is there for the very next key, and gone before a command's own dialog opens.
  const open = (): void => flushSync(() => setShown({ scopes: registry.paletteScopes() }));
  const close = (): void => flushSync(() => setShown(undefined));
  useEffect(
    () =>
      registry.addAsker((command) =>
        flushSync(() => setShown({ scopes: registry.paletteScopes(), start: firstQuestionOf(command) })),
      ),
    [registry],
  );
  useHotkeys(PALETTE_KEYS, () => (shown ? close() : open()), {
    useKey: true,
    enableOnFormTags: true,
    preventDefault: true,
  });
  return { open, element: shown && <Palette {...shown} onClose={close} /> };
}
