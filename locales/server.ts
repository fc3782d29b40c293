import chineseChoices from './cn/server/choices.json';
import chineseFields from './cn/server/fields.json';
import chineseMessages from './cn/server/messages.json';
import chineseModels from './cn/server/models.json';
import choices from './en/server/choices.json';
import fields from './en/server/fields.json';
import messages from './en/server/messages.json';
import models from './en/server/models.json';
import type { WithoutPlural } from './plural';

export type ServerMessageKey = WithoutPlural<keyof typeof messages>;

export const serverTexts = {
  en: { messages, fields, choices, models },
  cn: { messages: chineseMessages, fields: chineseFields, choices: chineseChoices, models: chineseModels },
};
