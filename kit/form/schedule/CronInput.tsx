import { Input, makeStyles, Select, tokens } from '@fluentui/react-components';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import { Info } from 'luxon';
import { type ReactNode, useState } from 'react';
import { textOf } from '@contract/json';
import { type Language, LOCALES } from '@contract/language';
import { nextRuns } from '@contract/schedule';
import { useLanguage, useText } from '../../text/useText';
import type { InputProps } from '../definition';
import { type CronParts, readCron, REPEATS, STARTING_PARTS, writeCron } from './cronParts';

const PREVIEWED_RUNS = 5;
const CRON_LOCALES: Record<Language, string> = { en: 'en', cn: 'zh_CN' };

const useStyles = makeStyles({
  root: { display: 'grid', gap: '8px' },
  row: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
  expression: { width: '170px', fontFamily: tokens.fontFamilyMonospace },
  preview: {
    padding: '8px 12px',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground3,
  },
  words: { fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground2, fontSize: tokens.fontSizeBase200 },
  runs: { margin: 0, padding: 0, listStyleType: 'none', fontVariantNumeric: 'tabular-nums' },
});

function Preview({ crontab }: { crontab: string }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const [now] = useState(Date.now);
  const runs = nextRuns(crontab, now, PREVIEWED_RUNS);
  if (!runs) return null;
  const format = new Intl.DateTimeFormat(LOCALES[language], {
    dateStyle: 'full',
    timeStyle: 'short',
    hourCycle: 'h23',
  });
  const options = { locale: CRON_LOCALES[language], use24HourTimeFormat: true, throwExceptionOnParseError: false };
  return (
    <div className={styles.preview}>
      <div role="status" className={styles.words}>
        {cronstrue.toString(crontab, options)}
      </div>
      <div className={styles.quiet}>
        {t('schedule:nextRuns')}
        <ol className={styles.runs}>
          {runs.map((time) => (
            <li key={time}>{format.format(time)}</li>
          ))}
        </ol>
      </div>
    </div>
  );
}

/** A five-field cron expression, typed or built, with what it means and when it comes round. */
export function CronInput({ value, onChange, isDisabled, control }: InputProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const crontab = textOf(value);
  const parts = readCron(crontab);
  const build = (changes: Partial<CronParts>): void => onChange(writeCron({ ...STARTING_PARTS, ...parts, ...changes }));
  const numberPicker = (part: Exclude<keyof CronParts, 'repeat'>, first: number, names: string[]): ReactNode => (
    <Select
      aria-label={t(`schedule:part.${part}`)}
      disabled={isDisabled}
      value={String(parts?.[part])}
      onChange={(_, data) => build({ [part]: Number(data.value) })}
    >
      {names.map((name, index) => (
        <option key={name} value={first + index}>
          {name}
        </option>
      ))}
    </Select>
  );
  const counted = (part: 'minute' | 'hour' | 'day', first: number, length: number): ReactNode =>
    numberPicker(
      part,
      first,
      Array.from({ length }, (_, index) => t(`schedule:at.${part}`, { number: first + index })),
    );
  const weekdays = Info.weekdays('long', { locale: LOCALES[language] });
  const chooseRepeat = (name: string): void => {
    const repeat = REPEATS.find((each) => each === name);
    if (repeat) build({ repeat });
    else onChange('');
  };
  return (
    <div className={styles.root}>
      <div className={styles.row}>
        <Input
          {...control}
          className={styles.expression}
          autoComplete="off"
          spellCheck={false}
          disabled={isDisabled}
          value={crontab}
          onChange={(_, data) => onChange(data.value)}
        />
        <Select
          aria-label={t('schedule:repeat')}
          disabled={isDisabled}
          value={parts?.repeat ?? (crontab && 'typed')}
          onChange={(_, data) => chooseRepeat(data.value)}
        >
          <option value="">{t('schedule:repeat.none')}</option>
          {REPEATS.map((repeat) => (
            <option key={repeat} value={repeat}>
              {t(`schedule:repeat.${repeat}`)}
            </option>
          ))}
          {crontab && !parts && <option value="typed">{t('schedule:repeat.typed')}</option>}
        </Select>
        {parts?.repeat === 'week' && numberPicker('weekday', 0, [...weekdays.slice(-1), ...weekdays.slice(0, -1)])}
        {parts?.repeat === 'month' && counted('day', 1, 31)}
        {parts && parts.repeat !== 'hour' && counted('hour', 0, 24)}
        {parts && counted('minute', 0, 60)}
      </div>
      <Preview crontab={crontab} />
    </div>
  );
}
