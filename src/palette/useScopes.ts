import { useContext, useLayoutEffect, useState } from 'react';
import { CommandRegistryContext, type Scope } from '@kit/commands/commandRegistry';

/** Follows what is registered, since a page or a part of the shell may finish loading after the palette has opened. */
export function useScopes(beneath: object | undefined): readonly Scope[] {
  const registry = useContext(CommandRegistryContext);
  const [scopes, setScopes] = useState(() => registry.paletteScopes(beneath));
  useLayoutEffect(() => {
    const follow = (): void => {
      const present = registry.paletteScopes(beneath);
      setScopes((known) =>
        known.length === present.length && known.every((scope, index) => scope === present[index]) ? known : present,
      );
    };
    follow();
    return registry.watch(follow);
  }, [registry, beneath]);
  return scopes;
}
