import { Input, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { CommandScope, isComposing } from '@kit/commands/CommandScope';

const useStyles = makeStyles({
  search: { flexShrink: 0, margin: '8px', '& input': { width: 0 } },
  list: { flex: 1, minHeight: 0, overflowY: 'auto', padding: '0 8px 8px' },
  item: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: '8px',
    padding: '6px 8px',
    borderRadius: tokens.borderRadiusMedium,
    cursor: 'pointer',
    ':hover': { backgroundColor: tokens.colorNeutralBackground1Hover },
  },
  current: { backgroundColor: tokens.colorBrandBackground2 },
  pointed: { outline: `2px solid ${tokens.colorCompoundBrandStroke}`, outlineOffset: '-2px' },
  note: { padding: '8px', color: tokens.colorNeutralForeground3, ':empty': { display: 'none' } },
});

export interface FinderItem {
  key: string;
  content: ReactNode;
  isCurrent?: boolean;
  choose: () => void;
}

interface FinderProps {
  label: string;
  text: string;
  onText: (text: string) => void;
  items: readonly FinderItem[];
  /** The items answer an earlier text, so Enter waits for the new ones. */
  isStale?: boolean;
  /** It takes the focus whenever this number changes from zero. */
  focusRequests?: number;
  /** A note under the items. */
  children?: ReactNode;
}

/** A search box over a list that is always open. The arrows move, and Enter chooses. */
export function Finder({
  label,
  text,
  onText,
  items,
  isStale = false,
  focusRequests = 0,
  children,
}: FinderProps): ReactNode {
  const styles = useStyles();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const isEnterPending = useRef(false);
  const [pointed, setPointed] = useState(0);
  const [hasFocus, setHasFocus] = useState(false);
  const cursor = Math.min(pointed, items.length - 1);
  const revealed = hasFocus ? cursor : items.findIndex(({ isCurrent }) => isCurrent);
  useEffect(
    () => void document.getElementById(`${id}-${revealed}`)?.scrollIntoView({ block: 'nearest' }),
    [id, revealed],
  );
  useEffect(() => void (focusRequests > 0 && input.current?.select()), [focusRequests]);
  useEffect(() => {
    if (isStale || !isEnterPending.current) return;
    isEnterPending.current = false;
    items[0]?.choose();
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'ArrowDown') setPointed(Math.min(cursor + 1, items.length - 1));
    else if (event.key === 'ArrowUp') setPointed(Math.max(cursor - 1, 0));
    else if (event.key === 'Escape') input.current?.blur();
    else if (event.key !== 'Enter') return;
    else if (isStale) isEnterPending.current = true;
    else items[cursor]?.choose();
    event.preventDefault();
  };
  return (
    <>
      <CommandScope
        title={label}
        rank="part"
        commands={[{ id: 'find', title: label, keys: '/', run: () => input.current?.select() }]}
      />
      <Input
        ref={input}
        className={styles.search}
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={cursor >= 0 ? `${id}-${cursor}` : undefined}
        aria-label={label}
        placeholder={label}
        contentBefore={<SearchRegular />}
        value={text}
        onChange={(_, { value }) => {
          isEnterPending.current = false;
          setPointed(0);
          onText(value);
        }}
        onKeyDown={onKeyDown}
        onFocus={() => setHasFocus(true)}
        onBlur={() => setHasFocus(false)}
      />
      <div className={styles.list}>
        <div id={id} role="listbox" aria-label={label}>
          {items.map(({ key, content, isCurrent, choose }, index) => (
            <div
              key={key}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={isCurrent ?? index === cursor}
              className={mergeClasses(
                styles.item,
                isCurrent && styles.current,
                hasFocus && index === cursor && styles.pointed,
              )}
              onClick={choose}
              onKeyDown={({ key: pressed }) => pressed === 'Enter' && choose()}
            >
              {content}
            </div>
          ))}
        </div>
        <div className={styles.note}>{children}</div>
      </div>
    </>
  );
}
