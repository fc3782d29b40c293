import { createHash } from 'node:crypto';
import type { Language } from '@contract/text/language';
import { choice, datetime, integer, text } from '../../engine/fields/scalars';
import { dictionary, list } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { type Alert, ALERT_TYPES, wordAlert } from '../common/alerts';
import { tellSubscribers } from './subscriptions';

const MINUTE = 60_000;
const FIRST_PERIOD = 10 * MINUTE;
const LATER_PERIOD = 60 * MINUTE;
const MOST_OF_A_TYPE = 10;
const MOST_ALIKE = 3;
const MOST_EXAMPLES = 10;

const fields = {
  type: choice('messageType', ALERT_TYPES),
  /** A digest of each alert that people have been told. */
  told: list(text()),
  held: integer(),
  /** The subjects of the first that were held back. */
  examples: list(dictionary<Record<Language, string>>()),
  date_due: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    alertStorms: typeof fields;
  }
}

type Storm = Stored<'alertStorms'>;

/** The recent alerts of one type. It ends with the first period in which none had to be held back. */
export const alertStorms = defineModel('alertStorms', { scope: 'global', fields, unique: [['type']], describe: false });

function tellWhatWasHeld({ type, held, examples }: Storm, context: Context): void {
  const summary = wordAlert(context, type, ({ t, request: { language } }) => ({
    subject: t('alert.held', { count: held, type: choiceName(language, 'messageType', type) }),
    facts: examples.map((subjects) => [t('alert.example'), subjects[language]]),
  }));
  tellSubscribers(context, summary);
}

export function sumUpStorms(context: Context): void {
  const { time } = context.request;
  const storms = context.records('alertStorms');
  for (const storm of storms.all(sql`date_due <= ${time}`)) {
    if (storm.held === 0) {
      storms.erase({ id: storm.id });
      continue;
    }
    tellWhatWasHeld(storm, context);
    storms.set(storm, { held: 0, examples: [], date_due: time + LATER_PERIOD });
  }
}

/** People hear of the first few at once, and of the rest in sum, so that a flood buries no other message. */
export function tellOrHold(alert: Alert, context: Context): void {
  if (alert.responsible) return tellSubscribers(context, alert);
  sumUpStorms(context);
  const { type, notices } = alert;
  const storms = context.records('alertStorms');
  const storm = storms.first({ type }) ?? storms.insert({ type, date_due: context.request.time + FIRST_PERIOD });
  const digest = createHash('sha256')
    .update(JSON.stringify([notices.en.subject, notices.en.facts]))
    .digest('base64');
  const alike = storm.told.filter((each) => each === digest);
  if (storm.told.length < MOST_OF_A_TYPE && alike.length < MOST_ALIKE) {
    storms.set(storm, { told: [...storm.told, digest] });
    tellSubscribers(context, alert);
    return;
  }
  const isKnown = storm.examples.some(({ en }) => en === notices.en.subject);
  const added = isKnown ? [] : [{ en: notices.en.subject, cn: notices.cn.subject }];
  storms.set(storm, { held: storm.held + 1, examples: [...storm.examples, ...added].slice(0, MOST_EXAMPLES) });
}
