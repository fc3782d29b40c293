import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { CheckmarkCircleFilled } from '@fluentui/react-icons/svg/checkmark-circle';
import { CopyRegular } from '@fluentui/react-icons/svg/copy';
import { DismissCircleRegular } from '@fluentui/react-icons/svg/dismiss-circle';
import { ErrorCircleFilled } from '@fluentui/react-icons/svg/error-circle';
import { QuestionCircleRegular } from '@fluentui/react-icons/svg/question-circle';
import { WarningFilled } from '@fluentui/react-icons/svg/warning';
import type { ReactNode } from 'react';
import type { AnyRow, FieldPath } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { isBlank, isList, type Json, type Row, valueText, valueAt } from '@contract/api/json';
import { useCatalogue } from '../registry/catalogue';
import { formatDate } from '../text/dates';
import { useLanguage, useText } from '../text/useText';
import { CellButton } from '../ui/CellButton';
import { Chip } from '../ui/Chip';
import { copyAndSay } from '../ui/clipboard';
import { TRUNCATE } from '../ui/layout';
import { TextLink } from '../ui/TextLink';
import { useTools } from '../ui/useTools';
import type { Formatter, FormatterProps } from './formatter';
import { holdsSeveral, holdsWireName, NameParts, readableName, readableNames } from './NameParts';

const useStyles = makeStyles({
  text: { ...TRUNCATE, whiteSpace: 'inherit' },
  inline: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '6px',
    minWidth: 0,
    maxWidth: '100%',
    '& > svg': { flexShrink: 0, fontSize: '16px' },
  },
  chips: { display: 'inline-flex', flexWrap: 'inherit', gap: '4px', minWidth: 0 },
  monospace: { fontFamily: tokens.fontFamilyMonospace, fontSize: '13px' },

  figures: { fontVariantNumeric: 'tabular-nums' },
  empty: { color: tokens.colorNeutralForeground4 },
  good: { color: tokens.colorStatusSuccessForeground1 },
  bad: { color: tokens.colorStatusDangerForeground1 },
  warning: { color: tokens.colorStatusWarningForeground1 },
  off: { color: tokens.colorNeutralForeground3 },
  unknown: { color: tokens.colorNeutralForeground3 },
});

export const EMPTY_MARK = '–';

export function Empty(): ReactNode {
  return <span className={useStyles().empty}>{EMPTY_MARK}</span>;
}

/** The `_display` twin if the row has one, else the choice's label, else the value. */
export function displayText({
  row,
  field,
  value,
  metadata,
}: Pick<FormatterProps, 'row' | 'field' | 'value' | 'metadata'>): string {
  const labelOf = (item: Json | undefined): string =>
    metadata?.choices?.find((choice) => choice.value === item)?.display_name ?? valueText(item);
  return (
    valueText(valueAt(row, `${field}_display`)) || (isList(value) ? value.map(labelOf).join(', ') : labelOf(value))
  );
}

export function PlainText({ text, hint = text }: { text: string; hint?: string }): ReactNode {
  const styles = useStyles();
  return text ? (
    <span className={styles.text} title={hint}>
      {text}
    </span>
  ) : (
    <Empty />
  );
}

export function DisplayValue(props: FormatterProps): ReactNode {
  const text = displayText(props);
  if (!text || !holdsWireName(props.field)) return <PlainText text={text} />;
  return isList(props.value) || holdsSeveral(props.field) ? (
    <PlainText text={readableNames(text)} />
  ) : (
    <NameParts text={text} />
  );
}

/** The value as it is sent, without the label of its choice. */
export function RawValue({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  return <PlainText text={valueText(value)} />;
}

export function DateValue({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const styles = useStyles();
  const language = useLanguage();
  if (isBlank(value)) return <Empty />;
  return (
    <span
      data-whole
      className={mergeClasses(styles.text, styles.figures)}
      title={formatDate(valueText(value), language, 'long')}
    >
      {formatDate(valueText(value), language)}
    </span>
  );
}

const TONE_ICONS = {
  good: CheckmarkCircleFilled,
  bad: ErrorCircleFilled,
  warning: WarningFilled,
  off: DismissCircleRegular,
  unknown: QuestionCircleRegular,
};

export type Tone = keyof typeof TONE_ICONS;

/** An icon with a word, so that colour is never the only sign. */
export function Status({ tone, hint, children }: { tone: Tone; hint?: string; children: string }): ReactNode {
  const styles = useStyles();
  const Icon = TONE_ICONS[tone];
  return (
    <span data-whole className={styles.inline} title={hint}>
      <Icon className={styles[tone]} />
      <span className={styles.text}>{children}</span>
    </span>
  );
}

export function YesNo({ value }: FormatterProps): ReactNode {
  const t = useText();
  return isBlank(value) ? <Empty /> : <Status tone={value ? 'good' : 'off'}>{t(value ? 'yes' : 'no')}</Status>;
}

/** For flags that are rarely set, where a column of crosses would be noise. */
export function markWhenTrue(tone: Tone): Formatter {
  return function Mark({ value }) {
    const t = useText();
    return value ? <Status tone={tone}>{t('yes')}</Status> : <Empty />;
  };
}

/** `timeOf` says when the status was found, which shows as its tooltip. */
export function statusBy<Item extends Row = AnyRow>(
  tones: Readonly<Record<string, Tone>>,
  timeOf?: (row: Item) => string | null,
): Formatter<Item> {
  return function StatusValue(props) {
    const language = useLanguage();
    const time = timeOf?.(props.row);
    return (
      <Status
        tone={tones[valueText(props.value)] ?? 'unknown'}
        hint={time ? formatDate(time, language, 'long') : undefined}
      >
        {displayText(props)}
      </Status>
    );
  };
}

export function ListValue({ value, field = '' }: Pick<FormatterProps, 'value'> & { field?: string }): ReactNode {
  const styles = useStyles();
  if (!isList(value) || value.length === 0) return <Empty />;
  return (
    <span className={styles.chips} data-whole={value.length === 1 || undefined}>
      {value.map((item, index) => (
        <Chip key={index} text={holdsWireName(field) ? readableName(valueText(item)) : valueText(item)} />
      ))}
    </span>
  );
}

export function CountValue({ value }: FormatterProps): ReactNode {
  return <span className={useStyles().figures}>{isList(value) ? value.length : valueText(value)}</span>;
}

export function CopyButton({ text }: { text: string }): ReactNode {
  const tools = useTools();
  return (
    <CellButton aria-label={tools.t('copy')} data-secondary data-quiet onClick={() => copyAndSay(text, tools)}>
      <CopyRegular style={{ fontSize: 14 }} />
    </CellButton>
  );
}

/** Addresses, ids and commands. */
export function CodeValue({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const styles = useStyles();
  const text = valueText(value);
  if (!text) return <Empty />;
  return (
    <span className={styles.inline}>
      <span data-whole className={mergeClasses(styles.text, styles.monospace)} title={text}>
        {text}
      </span>
      <CopyButton text={text} />
    </span>
  );
}

interface LinkOptions<Item = Row> {
  /** The row's own resource by default. */
  resource?: ResourceName | ((row: Item) => ResourceName);
  /** The field that holds the target's id. */
  id?: FieldPath<Item>;
  query?: (row: Item) => Parameters;
  /** What to show. The display value by default. */
  content?: Formatter<Item>;
}

export function linkTo<Item = AnyRow>(options?: NoInfer<LinkOptions<Item>>): Formatter<Item>;
export function linkTo({ resource, id = 'id', query, content: Content }: LinkOptions = {}): Formatter {
  return function DetailLink(props) {
    const target = typeof resource === 'function' ? resource(props.row) : (resource ?? props.resource);
    const to = useCatalogue().link(target, 'detail', { id: valueText(valueAt(props.row, id)), ...query?.(props.row) });
    const text = displayText(props);
    if (Content)
      return (
        <TextLink to={to}>
          <Content {...props} />
        </TextLink>
      );
    if (!to || !text) return <DisplayValue {...props} />;
    return <TextLink to={to}>{holdsWireName(props.field) ? <NameParts text={text} /> : text}</TextLink>;
  };
}

/** A count that opens the tab which lists what it counts. */
export const countLinkTo = (activeTab: string, resource?: ResourceName): Formatter =>
  linkTo({ resource, query: () => ({ activeTab }), content: CountValue });
