import { Input, makeStyles, Select, tokens } from '@fluentui/react-components';
import { Info } from 'luxon';
import type { ReactNode } from 'react';
import { valueText } from '@contract/api/json';
import { LOCALES } from '@contract/text/language';
import { useLanguage, useText } from '../../text/useText';
import type { InputProps } from '../definition';
import { type CronParts, readCron, REPEATS, STARTING_PARTS, writeCron } from './cronParts';
import { CronPreview } from './CronPreview';

const useStyles = makeStyles({
  root: { display: 'grid', gap: '8px' },
  row: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
  expression: { width: '170px', fontFamily: tokens.fontFamilyMonospace },
});

/** A five-field cron expression, typed or built, with what it means and when it comes round. */
export function CronInput({ value, onChange, isDisabled, control, state }: InputProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const crontab = valueText(value);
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
      <CronPreview crontab={crontab} viewer={state.viewer} />
    </div>
  );
}
