import { Button, Input, makeStyles, Select, tokens } from '@fluentui/react-components';
import { ChevronLeftRegular } from '@fluentui/react-icons/svg/chevron-left';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import type { ReactNode } from 'react';
import { LOCALES } from '@contract/text/language';
import { useAppDispatch } from '@store/hooks';
import { PAGE_SIZES, pageSizeChanged } from '@store/tableConfig';
import { CommandButton } from '../../commands/CommandControls';
import type { Command } from '../../commands/commandRegistry';
import { type Translate, useLanguage, useText } from '../../text/useText';
import { PHONE } from '../../ui/layout';
import type { List } from '../useList';

const PAGES_SHOWN = 5;

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    display: 'flex',
    alignItems: 'center',
    gap: '2px',
    height: '40px',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  total: {
    marginRight: 'auto',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    whiteSpace: 'nowrap',
  },
  number: { minWidth: '26px', padding: '2px 4px' },
  size: { marginRight: '8px' },
  jump: { width: '72px', marginLeft: '8px', [PHONE]: { display: 'none' } },
});

const lastPageOf = ({ page, view }: List): number => Math.max(1, Math.ceil((page.data?.count ?? 0) / view.pageSize));

function goTo(list: List, wanted: number): void {
  const page = Math.min(Math.max(1, wanted), lastPageOf(list));
  list.change({ page: page > 1 ? page : undefined, limit: list.view.pageSize });
}

function turningCommands(list: List, t: Translate): [previous: Command, next: Command] {
  const { page } = list.view;
  return [
    {
      id: 'previousPage',
      title: t('list.previousPage'),
      icon: <ChevronLeftRegular />,
      keys: '[',
      blocked: page > 1 ? undefined : t('list.firstPage'),
      run: () => goTo(list, page - 1),
    },
    {
      id: 'nextPage',
      title: t('list.nextPage'),
      icon: <ChevronRightRegular />,
      keys: ']',
      blocked: page < lastPageOf(list) ? undefined : t('list.lastPage'),
      run: () => goTo(list, page + 1),
    },
  ];
}

function setContinuous(list: List, isContinuous: boolean): void {
  list.arrange({ isContinuous });
  list.change({ limit: undefined });
}

export function pagerCommands(list: List, t: Translate): Command[] {
  const { isContinuous, view } = list;
  const title = t(isContinuous ? 'list.showPages' : 'list.continuous');
  return [
    ...(isContinuous ? [] : turningCommands(list, t)),
    ...(view.range ? [{ id: 'continuous', title, run: () => setContinuous(list, !isContinuous) }] : []),
  ];
}

export function Pager({ list }: { list: List }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const locale = LOCALES[useLanguage()];
  const dispatch = useAppDispatch();
  const { page, pageSize } = list.view;
  const lastPage = lastPageOf(list);
  const first = Math.max(1, Math.min(page - Math.floor(PAGES_SHOWN / 2), lastPage - PAGES_SHOWN + 1));
  const [previous, next] = turningCommands(list, t);
  const count = list.rows.length > 0 ? (list.page.data?.count ?? 0) : 0;
  const resize = (limit: number): void => {
    if (list.isContinuous || !limit) setContinuous(list, !limit);
    if (!limit) return;
    dispatch(pageSizeChanged(limit));
    list.change({ limit });
  };
  return (
    <nav className={styles.root} aria-label={t('list.pages')} data-repeats>
      <span className={styles.total} role="status">
        {list.page.data && t('list.total', { count, total: count.toLocaleString(locale) })}
      </span>
      <Select
        className={styles.size}
        size="small"
        aria-label={t('list.pageSize')}
        value={list.isContinuous ? 0 : pageSize}
        onChange={(_, { value }) => resize(Number(value))}
      >
        {PAGE_SIZES.map((size) => (
          <option key={size} value={size}>
            {t('list.perPage', { size })}
          </option>
        ))}
        {list.view.range && <option value={0}>{t('list.continuous')}</option>}
      </Select>
      {!list.isContinuous && (
        <>
          <CommandButton command={previous} appearance="subtle" size="small" iconOnly />
          {Array.from({ length: Math.min(PAGES_SHOWN, lastPage) }, (_, index) => first + index).map((number) => (
            <Button
              key={number}
              className={styles.number}
              size="small"
              appearance={number === page ? 'outline' : 'subtle'}
              aria-current={number === page ? 'page' : undefined}
              onClick={() => goTo(list, number)}
            >
              {number}
            </Button>
          ))}
          <CommandButton command={next} appearance="subtle" size="small" iconOnly />
          {lastPage > PAGES_SHOWN && (
            <Input
              key={page}
              className={styles.jump}
              size="small"
              inputMode="numeric"
              aria-label={t('list.jump')}
              placeholder={`1–${lastPage}`}
              onKeyDown={({ key, currentTarget }) =>
                key === 'Enter' && goTo(list, Number.parseInt(currentTarget.value, 10) || page)
              }
            />
          )}
        </>
      )}
    </nav>
  );
}
