import type { KeyBindings } from '@store/preferences';

/** Starts a sequence such as `g u`. */
export const PREFIX_KEY = 'g';
export const PALETTE_KEYS = 'mod+k';

/** Dialogs and inputs give these a meaning of their own, and the browser keeps the last few for itself. */
const FIXED_KEYS = /^(enter|escape|backspace|mod\+(shift\+)?enter|mod\+[knqtvwx])$/;

export const canBeRebound = (keys: string): boolean => !FIXED_KEYS.test(keys);

export const keysInForce = (declared: string, bindings: KeyBindings): string =>
  Object.hasOwn(bindings, declared) ? (bindings[declared] ?? declared) : declared;

type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

/** A press as a binding spells it. Undefined for a key that cannot be one, such as the spelling's own separators. */
export function spellPress({ key, ctrlKey, metaKey, shiftKey }: Press): string | undefined {
  const name = key === ' ' ? 'space' : key.toLowerCase();
  if (!/^([!-~]|space|delete|insert|f\d\d?)$/.test(name) || /[+,>]/.test(name)) return undefined;
  // A symbol's Shift is part of the symbol.
  const spelled = [(ctrlKey || metaKey) && 'mod', shiftKey && /^[a-z]/.test(name) && 'shift', name]
    .filter(Boolean)
    .join('+');
  return canBeRebound(spelled) ? spelled : undefined;
}

/** Whether two bindings, each of which may list several ways, have a way in common. */
export const overlap = (left: string, right: string): boolean =>
  left.split(',').some((way) => right.split(',').includes(way));
