import chinese from './cn/server';
import chineseTitles from './cn/titles';
import english from './en/server';
import englishTitles from './en/titles';
import type { WithoutPlural } from './plural';
import { fieldTitles, modelNames } from './resourceNames';

type Kind = 'choices' | 'messages' | 'models';
type MessagesOf<File> = File extends { messages: infer Messages } ? keyof Messages : never;

export type ServerMessageKey = WithoutPlural<MessagesOf<(typeof english)[number]>>;

/** The files are split by domain, and their keys share one space. */
function merged(
  language: 'en' | 'cn',
  files: readonly Record<Kind, Record<string, string>>[],
  titles: Record<string, string>,
): Record<Kind | 'fields', Record<string, string>> {
  const all = (kind: Kind): Record<string, string> =>
    Object.fromEntries(files.flatMap((file) => Object.entries(file[kind])));
  return {
    choices: all('choices'),
    messages: all('messages'),
    models: { ...modelNames(language), ...all('models') },
    fields: { ...titles, ...fieldTitles(language) },
  };
}

export const serverTexts = { en: merged('en', english, englishTitles), cn: merged('cn', chinese, chineseTitles) };
