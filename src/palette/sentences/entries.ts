import { type DateTime, Duration } from 'luxon';
import { LOCALES } from '@contract/text/language';
import type { Command } from '@kit/commands/commandRegistry';
import type { Answer, Questionnaire } from '@kit/commands/question';
import { formatDate } from '@kit/text/dates';
import type { Tools } from '@kit/ui/useTools';
import { readableName } from '@kit/values/NameParts';
import { goingOn, openQuestions } from '../answering';
import type { Entry } from '../ranking';
import type { Fill } from './grammar';
import type { Reading } from './reading';
import type { TypedTime } from './times';
import type { BindRows, Deed } from './verbs';

const isoOf = (time: DateTime): string => time.toJSDate().toISOString();

export function endAnswer({ end, span }: TypedTime, now: DateTime, { language, t }: Tools): Answer {
  const value = isoOf(end ?? now);
  const length = span && Duration.fromObject(span, { locale: LOCALES[language] }).toHuman();
  return {
    value,
    label: formatDate(value, language),
    hint: length && t('palette.fromNow', { span: length }),
    length: (end ?? now).toMillis() - now.toMillis(),
  };
}

/** A list's own short form keeps a saved view from ageing. */
function relativeText({ span = {} }: TypedTime): string | undefined {
  const [[unit = '', amount] = [], other] = Object.entries(span);
  const isPlain = !other && Number.isInteger(amount) && ['minutes', 'hours', 'days', 'weeks'].includes(unit);
  return isPlain ? `${amount}${unit.charAt(0)}` : undefined;
}

function periodAnswer(time: TypedTime, { language, t }: Tools): Answer {
  const { start, end } = time;
  const shown = (moment: DateTime | undefined, edge: 'startOf' | 'endOf'): string | undefined =>
    moment && formatDate(isoOf(moment), language, moment.equals(moment[edge]('day')) ? 'short' : 'medium');
  const from = shown(start, 'startOf');
  const to = shown(end, 'endOf');
  const label = !to
    ? t('palette:since', { from })
    : !from
      ? t('palette:upTo', { to })
      : [...new Set([from, to])].join(' – ');
  const period = { date_start: start && (relativeText(time) ?? isoOf(start)), date_end: end && isoOf(end) };
  return { value: label, label, period };
}

/** The action's questions after the one for its record. Whether it can run on that record shows only at the end. */
function askingForRecord(deed: Deed, bind: BindRows, { notify, t }: Tools): Questionnaire {
  return {
    questions: deed.slots.map(({ question }) => question),
    finish([record, ...answers]) {
      const command = deed.action && record?.row && bind(deed.action, [record.row]);
      if (!command || command.blocked) notify({ intent: 'info', text: command?.blocked ?? t('palette:inapplicable') });
      else if (command.asks) command.asks.finish(answers);
      else command.run();
    },
  };
}

/** The palette's line for a reading. One that is in doubt has nothing to run: taking it only settles the doubt. */
export function entryOf(reading: Reading<Deed>, now: DateTime, bind: BindRows, tools: Tools): Entry {
  const { t } = tools;
  const { verb: deed, doubt, choice } = reading;
  const { title, icon, slots } = deed;
  const fills = reading.fills.toSorted((left, right) => left.slot - right.slot);
  const answerOf = ({ slot, record, time = {} }: Fill): Answer =>
    record ?? (slots[slot]?.takes === 'period' ? periodAnswer(time, tools) : endAnswer(time, now, tools));
  const given = fills.map((fill) => ({ place: fill.slot, answer: answerOf(fill) }));
  const parts = [
    ...(deed.rows ? [{ text: deed.rows }] : []),
    ...given.map(({ place, answer: { label } }) => {
      const role = slots[place]?.takes === 'end' ? 'palette:until' : slots[place]?.role;
      return { role: role && t(role), text: readableName(label) };
    }),
  ];
  const answers = slots.map((_, slot) => given.find(({ place }) => place === slot)?.answer);
  const rows = deed.action ? given.flatMap(({ place, answer }) => (place === 0 && answer.row ? [answer.row] : [])) : [];
  const command: Command | undefined = deed.action && rows.length > 0 ? bind(deed.action, rows) : deed.command;
  const questionnaire = deed.action && rows.length === 0 ? askingForRecord(deed, bind, tools) : command?.asks;
  const told = rows.length > 0 ? answers.slice(1) : answers;
  const shared = { id: [deed.key, choice.line, ...choice.fills].join(' '), title, icon, parts };

  const blocked = (command ?? questionnaire) ? command?.blocked : t('palette:inapplicable');
  if (blocked) return { ...shared, blocked, run: () => undefined };
  if (doubt) return { ...shared, hint: t(`palette:${doubt}`), completion: choice.line, choice, run: () => undefined };
  const open = questionnaire ? openQuestions(questionnaire, told) : [];
  const hints = [
    ...given.flatMap(({ answer }) => answer.hint ?? []),
    ...(open.length > 0 ? [t('palette:thenAsks', { questions: open.map(({ title: key }) => t(key)).join(' ') })] : []),
  ];
  const label = [title, ...parts.map(({ text }) => text)];
  return {
    ...shared,
    hint: hints.join(' · '),
    ...(questionnaire ? goingOn(label, questionnaire, told) : { path: command?.path, run: () => command?.run() }),
  };
}
