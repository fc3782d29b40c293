import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { Command as Cmdk } from 'cmdk';
import { type KeyboardEvent, type ReactNode, type UIEvent, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isComposing } from '@kit/commands/CommandScope';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { Chip } from '@kit/ui/Chip';
import { usePreparedPath } from '../pages/useEarlyStart';
import { isAsking } from './answering';
import type { Entry } from './ranking';
import { Sentence } from './sentences/Sentence';
import type { Offer } from './stage';
import type { Step } from './steps';
import { usePaletteStyles } from './styles';

export type Modifiers = Pick<KeyboardEvent, 'ctrlKey' | 'metaKey'>;

type Press = Modifiers & { key: string };

/** The dialog's focus trap would take Tab before the input saw it. */
const KEEPS_TAB = JSON.stringify({ focusable: { ignoreKeydown: { Tab: true } } });

/** Hundreds of lines can match, of which ten are in sight. More are rendered as the list scrolls. */
const LINES_AT_ONCE = 12;

interface ChooserProps {
  offer: Offer;
  trail: readonly string[];
  prompt: string;
  query: string;
  onQuery: (query: string) => void;
  onTake: (entry: Entry, modifiers: Modifiers) => void;
  onForward: (step: Step) => void;
  onBack: () => void;
}

/** The palette's input and lines. */
export function Chooser({ offer, trail, prompt, query, onQuery, onTake, onForward, onBack }: ChooserProps): ReactNode {
  const styles = usePaletteStyles();
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    // The text that comes back with an earlier step is replaced by whatever is typed next.
    input.current?.select();
  }, []);
  useEffect(() => input.current?.focus(), []);

  const lines = offer.groups.map(({ title, entries }) => {
    const seen = new Set<string>();
    const items = entries.map((entry, index) => {
      const value = `${title}/${entry.id}${seen.has(entry.id) ? `/${index}` : ''}`.trim();
      seen.add(entry.id);
      return { entry, value };
    });
    return { title, items };
  });
  const choices = lines.flatMap(({ items }) => items).filter(({ entry }) => !entry.blocked);
  // Once a line is highlighted for a text it stays so, whatever arrives later.
  const [highlight, setHighlight] = useState({ query, value: '' });
  const current = choices.find(({ value }) => highlight.query === query && value === highlight.value) ?? choices[0];
  if (current && (highlight.query !== query || highlight.value !== current.value))
    setHighlight({ query, value: current.value });

  const [limit, setLimit] = useState({ query, count: LINES_AT_ONCE });
  if (limit.query !== query) setLimit({ query, count: LINES_AT_ONCE });
  usePreparedPath(current?.entry.path);
  const everyLine = lines.flatMap(({ items }) => items);
  const shown = new Set(everyLine.slice(0, Math.max(limit.count, (current ? everyLine.indexOf(current) : 0) + 1)));
  const showMore = ({ currentTarget: list }: UIEvent): void => {
    if (list.scrollTop + 1.5 * list.clientHeight > list.scrollHeight)
      setLimit({ query, count: shown.size + LINES_AT_ONCE });
  };

  const follow = (entry: Entry | undefined, press: Press): void => {
    if (entry && (press.key === 'Enter' || entry.completion)) onTake(entry, press);
    else if (entry?.next) onForward(entry.next);
    else if (press.key === 'Tab' && offer.completion) onQuery(offer.completion);
  };
  const click = (entry: Entry, modifiers: Modifiers): void => {
    // Typing goes on after a word has been completed.
    if (entry.completion) input.current?.focus();
    if (!entry.blocked) onTake(entry, modifiers);
  };
  const waitingPress = useRef<Press & { query: string }>(undefined);
  useEffect(() => {
    const press = waitingPress.current;
    if (!press || (press.query === query && !current && offer.isLoading)) return;
    waitingPress.current = undefined;
    // An Enter that came before the readings did has picked none of them.
    if (press.key === 'Enter' && current?.entry.choice) return;
    // Outside the effect, since taking an entry closes the palette at once.
    if (press.query === query) queueMicrotask(() => follow(current?.entry, press));
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, shiftKey, repeat } = event;
    // The Enter or Escape that ends a composition means nothing more.
    if (isComposing(event.nativeEvent)) return event.stopPropagation();
    // cmdk moves among the rendered lines, so a key that leads beyond them has to find the rest there.
    const leavesShown =
      key === 'ArrowDown'
        ? metaKey || event.altKey || !choices.some((line, index) => shown.has(line) && choices[index - 1] === current)
        : key === 'End' || (key === 'ArrowUp' && current === choices[0]);
    if (leavesShown) flushSync(() => setLimit({ query, count: Infinity }));
    if (key === 'Backspace' && query === '' && trail.length > 0 && !repeat) onBack();
    else if (key !== 'Enter' && (key !== 'Tab' || shiftKey)) return undefined;
    else if (!current && offer.isLoading) waitingPress.current = { key, ctrlKey, metaKey, query };
    else if (!repeat) follow(current?.entry, event);
    event.preventDefault();
    return event.stopPropagation();
  };
  const status = offer.isLoading ? t('loading') : (offer.note ?? (lines.length === 0 ? t('noMatches') : undefined));

  return (
    <Cmdk
      label={prompt}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={current?.value ?? ''}
      onValueChange={(value) => setHighlight({ query, value })}
    >
      <div className={styles.prompt}>
        {trail.length === 0 ? <SearchRegular /> : trail.map((label, index) => <Chip key={index} text={label} />)}
        <Cmdk.Input
          ref={input}
          value={query}
          placeholder={prompt}
          onValueChange={onQuery}
          onKeyDownCapture={onKeyDown}
          data-tabster={KEEPS_TAB}
        />
      </div>
      <div className={styles.results}>
        <Cmdk.List
          label={t('palette.results')}
          aria-busy={offer.isLoading}
          hidden={lines.length === 0}
          onScroll={showMore}
        >
          {lines
            .filter(({ items }) => items.some((line) => shown.has(line)))
            .map(({ title, items }) => (
              <Cmdk.Group key={title} heading={title}>
                {items
                  .filter((line) => shown.has(line))
                  .map(({ entry, value }) => (
                    <Cmdk.Item key={value} value={value} disabled={!!entry.blocked}>
                      {/* eslint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-static-element-interactions -- the input takes the keys */}
                      <span className={styles.line} onClick={(event) => click(entry, event)}>
                        <span className={styles.icon}>{entry.icon}</span>
                        {entry.parts ? (
                          <Sentence entry={entry} />
                        ) : (
                          <>
                            <span className={styles.title}>
                              {entry.title}
                              {isAsking(entry) && !entry.next && '…'}
                            </span>
                            <span className={styles.quiet}>{entry.blocked ?? entry.hint}</span>
                          </>
                        )}
                        {!entry.blocked && <Keys keys={entry.completion ? 'tab' : entry.keys} />}
                      </span>
                      {entry.next && !entry.asks && (
                        <span
                          className={styles.more}
                          title={t('palette.actions')}
                          aria-hidden
                          onClick={() => entry.next && onForward(entry.next)}
                        >
                          <Keys keys="tab" />
                          <ChevronRightRegular />
                        </span>
                      )}
                    </Cmdk.Item>
                  ))}
              </Cmdk.Group>
            ))}
        </Cmdk.List>
        <div className={status && (lines.length === 0 || !offer.isLoading) ? styles.note : styles.spoken} role="status">
          {status ?? t('palette.count', { count: choices.length })}
        </div>
      </div>
    </Cmdk>
  );
}
