import { Link as LinkButton, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { ENDING_DAYS } from '@contract/access/grants';
import { LOCALES } from '@contract/text/language';
import type { Concern } from '@kit/attention/check';
import { CommandScope } from '@kit/commands/CommandScope';
import { formatDate } from '@kit/text/dates';
import { Card } from '@kit/ui/Card';
import { LoadFailure } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { useNumberText } from './figures';
import { type Outcome, useAttention } from './useAttention';

const useStyles = makeStyles({
  body: { display: 'grid', alignContent: 'start', justifyItems: 'start', gap: '6px', minHeight: '42px' },
  lines: {
    justifySelf: 'stretch',
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(340px, 100%), 1fr))',
    columnGap: '16px',
    margin: '0 -8px',
    padding: 0,
    listStyleType: 'none',
  },
  line: {
    boxSizing: 'border-box',
    display: 'flex',
    alignItems: 'center',
    gap: '4px',
    minHeight: '32px',
    padding: '4px 8px',
    borderRadius: tokens.borderRadiusMedium,
    color: tokens.colorNeutralForeground1,
    textDecorationLine: 'none',
    ':hover': { backgroundColor: tokens.colorNeutralBackground1Hover },
    '& > svg': { flexShrink: 0, color: tokens.colorNeutralForeground3 },
  },
  note: { margin: 0, color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

function Lines({ concerns }: { concerns: readonly Concern[] }): ReactNode {
  const styles = useStyles();
  const { navigate, language, t } = useTools();
  const numberText = useNumberText();
  const lines = concerns.map(({ text, count, time, tone, path = '/' }) => ({
    id: text,
    title: t(text, {
      count,
      total: numberText(count ?? 0),
      days: ENDING_DAYS,
      time: time && formatDate(time, language),
    }),
    tone,
    path,
    run: () => void navigate(path),
  }));
  return (
    <ul className={styles.lines}>
      <CommandScope title={t('dashboard:attention')} rank="page" commands={lines} />
      {lines.map(({ id, title, tone, path }) => (
        <li key={id}>
          <Link to={path} className={styles.line}>
            <Status tone={tone}>{title}</Status>
            <ChevronRightRegular />
          </Link>
        </li>
      ))}
    </ul>
  );
}

function Outcomes({ outcomes, onRetry }: { outcomes: readonly Outcome[]; onRetry: () => void }): ReactNode {
  const styles = useStyles();
  const { language, t } = useTools();
  const found = outcomes.flatMap(({ finding }) => (typeof finding === 'string' ? [] : finding));
  const concerns = found.toSorted((left, right) => Number(right.tone === 'bad') - Number(left.tone === 'bad'));
  const subjectsWhere = (test: (finding: Outcome['finding']) => boolean): Outcome['subject'][] => [
    ...new Set(outcomes.filter(({ finding }) => test(finding)).map(({ subject }) => subject)),
  ];
  // Several checks may share a subject, which is clear only if they all are.
  const unclear = subjectsWhere((finding) => finding !== 'clear');
  const clear = subjectsWhere(() => true).filter((subject) => !unclear.includes(subject));
  const failed = subjectsWhere((finding) => finding === 'failed');
  const unknown = subjectsWhere((finding) => finding === 'unknown');
  const listed = (subjects: Outcome['subject'][]): { subjects: string } => ({
    subjects: new Intl.ListFormat(LOCALES[language], { style: 'narrow' }).format(subjects.map((each) => t(each))),
  });
  const notes = [
    clear.length > 0 && t('dashboard:attention.clear', listed(clear)),
    unknown.length > 0 && t('dashboard:attention.unknown', listed(unknown)),
  ].filter(Boolean);
  return (
    <>
      {concerns.length > 0 && <Lines concerns={concerns} />}
      {unclear.length === 0 && (
        <Status tone={clear.length > 0 ? 'good' : 'unknown'}>
          {t(clear.length > 0 ? 'dashboard:attention.allClear' : 'dashboard:attention.noChecks')}
        </Status>
      )}
      {failed.length > 0 && (
        <div role="alert">
          <Status tone="unknown">{t('dashboard:attention.failed', listed(failed))}</Status>{' '}
          <LinkButton onClick={onRetry}>{t('retry')}</LinkButton>
        </div>
      )}
      {notes.length > 0 && <p className={styles.note}>{notes.join(' ')}</p>}
    </>
  );
}

/** What the features' checks have found. It also says what they could not look at. */
export function Attention(): ReactNode {
  const styles = useStyles();
  const { t } = useTools();
  const { data, isCurrent, error, isFetching, refetch } = useAttention();
  return (
    <Card title={t('dashboard:attention')}>
      {error ? (
        <LoadFailure error={error} onRetry={refetch} />
      ) : (
        <div className={styles.body} aria-busy={isFetching}>
          {data && isCurrent ? (
            <Outcomes outcomes={data} onRetry={refetch} />
          ) : (
            <Spinner delay={250} size="tiny" aria-label={t('loading')} />
          )}
        </div>
      )}
    </Card>
  );
}
