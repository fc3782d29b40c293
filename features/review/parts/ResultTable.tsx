import { Input, makeStyles, tokens } from '@fluentui/react-components';
import { ChevronLeftRegular } from '@fluentui/react-icons/svg/chevron-left';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react';
import { LOCALES } from '@contract/text/language';
import { holdsText } from '@contract/text/names';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope, isComposing } from '@kit/commands/CommandScope';
import { type MessageKey, useLanguage, useText } from '@kit/text/useText';
import { Placeholder } from '@kit/ui/Placeholder';

const PAGE_SIZE = 50;

const useStyles = makeStyles({
  root: { flex: 1, minHeight: '280px', display: 'flex', flexDirection: 'column', gap: '6px' },
  bar: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' },
  search: { flex: '1 1 200px', maxWidth: '400px' },
  scroller: { flex: 1, overflow: 'auto', outlineOffset: '-2px' },
  table: {
    width: '100%',
    minWidth: '720px',
    borderSpacing: 0,
    '& :is(th, td)': {
      padding: '8px 10px',
      textAlign: 'left',
      verticalAlign: 'top',
      overflowWrap: 'break-word',
      borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
    },
    '& th': {
      position: 'sticky',
      top: 0,
      zIndex: 1,
      backgroundColor: tokens.colorNeutralBackground1,
      color: tokens.colorNeutralForeground2,
      fontWeight: tokens.fontWeightRegular,
      whiteSpace: 'nowrap',
    },
    '& a': { whiteSpace: 'normal' },
    '& tbody tr': { scrollMarginTop: '40px', outlineOffset: '-2px' },
    '& tbody tr:is(:hover, :focus-within)': { backgroundColor: tokens.colorNeutralBackground1Hover },
  },
  narrow: { width: '1%', whiteSpace: 'nowrap' },
  foot: {
    display: 'flex',
    alignItems: 'center',
    gap: '4px',
    minHeight: '40px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
  },
  total: { marginRight: 'auto' },
});

export interface ResultColumn<Item> {
  title: MessageKey;
  cell: (item: Item) => ReactNode;
  /** It never wraps, and takes no more room than it needs. */
  isNarrow?: boolean;
}

interface ResultTableProps<Item> {
  label: string;
  items: readonly Item[];
  columns: readonly ResultColumn<Item>[];
  /** What the search looks through. It has to keep its identity between renders. */
  textOf: (item: Item) => string;
  empty: MessageKey;
  /** Further controls beside the search. They are given the rows that it matches. */
  tools?: (matches: readonly Item[]) => ReactNode;
}

/** For rows that the console has worked out itself, which the server can neither page nor search. */
export function ResultTable<Item>({ label, items, columns, textOf, empty, tools }: ResultTableProps<Item>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const locale = LOCALES[useLanguage()];
  const [search, setSearch] = useState('');
  const [wantedPage, setPage] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const body = useRef<HTMLTableSectionElement>(null);
  const wanted = useDeferredValue(search.trim());
  const matches = useMemo(
    () => (wanted ? items.filter((item) => holdsText(textOf(item), wanted)) : items),
    [items, wanted, textOf],
  );
  const lastPage = Math.max(0, Math.ceil(matches.length / PAGE_SIZE) - 1);
  const page = Math.min(wantedPage, lastPage);

  const focusedRow = (): HTMLTableRowElement | undefined =>
    [...(body.current?.rows ?? [])].find((row) => row.contains(document.activeElement));
  const move = (step: number): void => {
    const from = focusedRow();
    body.current?.rows[from ? from.sectionRowIndex + step : 0]?.focus();
  };
  const pageCommand = (id: 'previousPage' | 'nextPage', to: number): Command => ({
    id,
    title: t(`list.${id}`),
    icon: to < page ? <ChevronLeftRegular /> : <ChevronRightRegular />,
    keys: to < page ? '[' : ']',
    blocked: to < 0 ? t('list.firstPage') : to > lastPage ? t('list.lastPage') : undefined,
    run: () => setPage(to),
  });
  const pages = [pageCommand('previousPage', page - 1), pageCommand('nextPage', page + 1)];
  const clickIn = (selector: string): void => focusedRow()?.querySelector<HTMLElement>(selector)?.click();
  const onRow = ({ target }: KeyboardEvent): boolean => target === focusedRow();
  const commands: Command[] = [
    { id: 'search', title: t('list.search'), keys: '/', run: () => input.current?.focus() },
    ...pages,
    { id: 'down', title: t('list.nextRow'), keys: 'j', keysOnly: true, run: () => move(1) },
    { id: 'up', title: t('list.previousRow'), keys: 'k', keysOnly: true, run: () => move(-1) },
    { id: 'open', title: t('list.openRow'), keys: 'enter', keysOnly: true, accepts: onRow, run: () => clickIn('a') },
    { id: 'tick', title: t('list.tickCursor'), keys: 'x', keysOnly: true, run: () => clickIn('[type="checkbox"]') },
  ];
  const leaveSearch = (): void => {
    input.current?.blur();
    move(0);
  };
  return (
    <div className={styles.root}>
      <CommandScope title={label} rank="part" commands={commands} />
      <div className={styles.bar}>
        <Input
          ref={input}
          className={styles.search}
          contentBefore={<SearchRegular />}
          aria-label={t('list.search')}
          placeholder={t('list.search')}
          value={search}
          onChange={(_, { value }) => [setSearch(value), setPage(0)]}
          onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !isComposing(nativeEvent) && leaveSearch()}
        />
        {tools?.(matches)}
      </div>
      {matches.length === 0 ? (
        <Placeholder icon={<SearchRegular />} title={t(items.length > 0 ? 'list.noMatch' : empty)} />
      ) : (
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to be able to scroll it
        <section key={page} className={styles.scroller} aria-label={label} tabIndex={0}>
          <table className={styles.table}>
            <thead>
              <tr>
                {columns.map(({ title }) => (
                  <th key={title} scope="col">
                    {t(title)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody ref={body}>
              {matches.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((item, index) => (
                <tr key={index} tabIndex={-1}>
                  {columns.map(({ title, cell, isNarrow }) => (
                    <td key={title} className={isNarrow ? styles.narrow : undefined}>
                      {cell(item)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      <div className={styles.foot} data-repeats>
        <span className={styles.total} role="status">
          {t('list.total', { count: matches.length, total: matches.length.toLocaleString(locale) })}
        </span>
        {lastPage > 0 && `${page + 1} / ${lastPage + 1}`}
        {lastPage > 0 &&
          pages.map((command) => (
            <CommandButton key={command.id} command={command} appearance="subtle" size="small" iconOnly />
          ))}
      </div>
    </div>
  );
}
