import { Button, Input, makeStyles, Select, tokens } from '@fluentui/react-components';
import { ChevronLeftRegular } from '@fluentui/react-icons/svg/chevron-left';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import type { ReactNode } from 'react';
import type { Parameters } from '@contract/api/http';
import { LOCALES } from '@contract/text/language';
import { useAppDispatch } from '@store/hooks';
import { PAGE_SIZES, pageSizeChanged } from '@store/tableConfig';
import { CommandButton } from '../../commands/CommandControls';
import type { Command } from '../../commands/commandRegistry';
import { type Translate, useLanguage, useText } from '../../text/useText';
import { PHONE } from '../../ui/layout';
import { lastPageOf, type Paging } from '../views/query';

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
  number: { minWidth: '26px', padding: '2px 4px', [PHONE]: { ':not([aria-current])': { display: 'none' } } },
  size: { minWidth: 0, margin: '0 8px' },
  jump: { width: '72px', marginLeft: '8px', [PHONE]: { display: 'none' } },
});

export interface PagerProps {
  paging: Paging;
  /** Undefined until the first answer. */
  count: number | undefined;
  /** There are at least `count` rows, and the exact number is on its way. */
  isCounting?: boolean;
  change: (changes: Parameters) => void;
  /** For a list that can be scrolled through instead. */
  continuous?: { isOn: boolean; set: (isOn: boolean) => void };
}

function goTo({ paging, count = 0, change }: PagerProps, wanted: number): void {
  const page = Math.min(Math.max(1, wanted), lastPageOf(count, paging.pageSize));
  change({ page: page > 1 ? page : undefined, limit: paging.pageSize });
}

function turningCommands(pager: PagerProps, t: Translate): [previous: Command, next: Command] {
  const { page, pageSize } = pager.paging;
  return [
    {
      id: 'previousPage',
      title: t('list.previousPage'),
      icon: <ChevronLeftRegular />,
      keys: '[',
      blocked: page > 1 ? undefined : t('list.firstPage'),
      run: () => goTo(pager, page - 1),
    },
    {
      id: 'nextPage',
      title: t('list.nextPage'),
      icon: <ChevronRightRegular />,
      keys: ']',
      blocked: page < lastPageOf(pager.count ?? 0, pageSize) ? undefined : t('list.lastPage'),
      run: () => goTo(pager, page + 1),
    },
  ];
}

function setContinuous({ continuous, change }: PagerProps, isOn: boolean): void {
  continuous?.set(isOn);
  change({ limit: undefined });
}

export function pagerCommands(pager: PagerProps, t: Translate): Command[] {
  const isContinuous = pager.continuous?.isOn === true;
  const title = t(isContinuous ? 'list.showPages' : 'list.continuous');
  return [
    ...(isContinuous ? [] : turningCommands(pager, t)),
    ...(pager.continuous ? [{ id: 'continuous', title, run: () => setContinuous(pager, !isContinuous) }] : []),
  ];
}

function Count({ count, isCounting }: Pick<PagerProps, 'count' | 'isCounting'>): ReactNode {
  const t = useText();
  const locale = LOCALES[useLanguage()];
  return (
    <span className={useStyles().total} role="status">
      {count !== undefined &&
        t(isCounting ? 'list.atLeast' : 'list.total', { count, total: count.toLocaleString(locale) })}
    </span>
  );
}

/** The foot of a table that has no pages. */
export function Total({ count }: { count: number }): ReactNode {
  return (
    <div className={useStyles().root}>
      <Count count={count} />
    </div>
  );
}

export function Pager(pager: PagerProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const { paging, count, change, continuous } = pager;
  const { page, pageSize } = paging;
  const isContinuous = continuous?.isOn === true;
  const lastPage = lastPageOf(count ?? 0, pageSize);
  const first = Math.max(1, Math.min(page - Math.floor(PAGES_SHOWN / 2), lastPage - PAGES_SHOWN + 1));
  const [previous, next] = turningCommands(pager, t);
  const resize = (limit: number): void => {
    if (isContinuous || !limit) setContinuous(pager, !limit);
    if (!limit) return;
    dispatch(pageSizeChanged(limit));
    change({ limit });
  };
  return (
    <nav className={styles.root} aria-label={t('list.pages')} data-repeats>
      <Count count={count} isCounting={pager.isCounting} />
      <Select
        className={styles.size}
        size="small"
        aria-label={t('list.pageSize')}
        value={isContinuous ? 0 : pageSize}
        onChange={(_, { value }) => resize(Number(value))}
      >
        {PAGE_SIZES.map((size) => (
          <option key={size} value={size}>
            {t('list.perPage', { size })}
          </option>
        ))}
        {continuous && <option value={0}>{t('list.continuous')}</option>}
      </Select>
      {!isContinuous && (
        <>
          <CommandButton command={previous} appearance="subtle" size="small" iconOnly />
          {Array.from({ length: Math.min(PAGES_SHOWN, lastPage) }, (_, index) => first + index).map((number) => (
            <Button
              key={number}
              className={styles.number}
              size="small"
              appearance={number === page ? 'outline' : 'subtle'}
              aria-current={number === page ? 'page' : undefined}
              onClick={() => goTo(pager, number)}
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
                key === 'Enter' && goTo(pager, Number.parseInt(currentTarget.value, 10) || page)
              }
            />
          )}
        </>
      )}
    </nav>
  );
}
