import { type ReactNode, useContext, useState } from 'react';
import { flushSync } from 'react-dom';
import { useHotkeys } from 'react-hotkeys-hook';
import { CommandRegistryContext, type Scope } from '@kit/commands/commandRegistry';
import { Palette } from './Palette';
import { PALETTE_KEYS } from './ShortcutHelp';

/** The palette takes the scopes as they are when it opens, so what is listed cannot shift under the user's hands. */
export function usePalette(): { open: () => void; element: ReactNode } {
  const registry = useContext(CommandRegistryContext);
  const [scopes, setScopes] = useState<Scope[]>();
  // At once, so that the input is there for the very next key, and gone before a command's own dialog opens.
  const open = (): void => flushSync(() => setScopes(registry.paletteScopes()));
  const close = (): void => flushSync(() => setScopes(undefined));
  useHotkeys(PALETTE_KEYS, () => (scopes ? close() : open()), {
    useKey: true,
    enableOnFormTags: true,
    preventDefault: true,
  });
  return { open, element: scopes && <Palette scopes={scopes} onClose={close} /> };
}
