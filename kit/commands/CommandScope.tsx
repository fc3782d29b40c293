import { type ReactNode, useContext, useLayoutEffect, useRef } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { noticePosted } from '@store/notices';
import { PagePresenceContext } from '@store/pagePresence';
import { keysInForce, PREFIX_KEY } from './bindings';
import { CommandRegistryContext, LayerContext, type Scope } from './commandRegistry';

/** Places where plain keys are text, or find an item by its first letters. */
const TYPING_PLACES =
  'textarea, select, [contenteditable], [role="menu"], [role="tree"], input:not([type="checkbox"], [type="radio"])';

/** Safari ends the composition before it sends the key that confirmed it, and marks that key with code 229 alone. */
export function isComposing(event: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest(TYPING_PLACES) !== null;
}

const SEQUENCE_TIME = 1000;
let lastTwoPresses: KeyboardEvent[] = [];
document.addEventListener('keydown', (event) => (lastTwoPresses = [...lastTwoPresses.slice(-1), event]), true);

/** The `r` of `g r` must not refresh the list as well. */
function followsPrefix(): boolean {
  const [previous, present] = lastTwoPresses;
  return (
    previous?.key === PREFIX_KEY &&
    !isTyping(previous) &&
    (present?.timeStamp ?? Infinity) - previous.timeStamp < SEQUENCE_TIME
  );
}

function Hotkey({ keys }: { keys: string }): null {
  const registry = useContext(CommandRegistryContext);
  const dispatch = useAppDispatch();
  const allowsSingleKeys = useAppSelector((state) => state.preferences.singleKeyShortcuts);
  const bindings = useAppSelector((state) => state.preferences.keyBindings);
  const isChord = keys.includes('mod+');
  // Symbols and digits need Shift or AltGr on some layouts.
  const isSymbol = /^[^a-z]$/.test(keys);
  useHotkeys(
    keys,
    (event) => {
      if (event.defaultPrevented || isComposing(event)) return;
      const hasStrayModifier = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
      if (!isChord && (hasStrayModifier || isTyping(event) || (!allowsSingleKeys && event.key.length === 1))) return;
      if (!isChord && !keys.includes('>') && followsPrefix()) return;
      const command = registry.ownerOf(keys, event, bindings);
      if (!command) return;
      event.preventDefault();
      if (command.blocked) dispatch(noticePosted({ intent: 'info', text: command.blocked }));
      else if (!event.repeat || command.keysOnly) command.run();
    },
    // The space bar's character has no name, so it goes by its place on the keyboard.
    { useKey: !keys.endsWith('space'), enableOnFormTags: true, ignoreModifiers: isSymbol },
  );
  return null;
}

/** Publishes commands to the palette, the keyboard and the shortcut help while it is mounted. */
export function CommandScope(published: Omit<Scope, 'layer' | 'presence'>): ReactNode {
  const registry = useContext(CommandRegistryContext);
  const scope = { ...published, layer: useContext(LayerContext), presence: useContext(PagePresenceContext) };
  const bindings = useAppSelector((state) => state.preferences.keyBindings);
  const latest = useRef(scope);
  useLayoutEffect(() => {
    latest.current = scope;
    registry.announceChange();
  });
  useLayoutEffect(() => registry.addScope(latest), [registry]);
  return [...new Set(scope.commands.flatMap(({ keys }) => (keys ? keysInForce(keys, bindings) : [])))].map((keys) => (
    <Hotkey key={keys} keys={keys} />
  ));
}
