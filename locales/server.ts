import chinese from './cn/server';
import chineseTitles from './cn/titles';
import english from './en/server';
import englishTitles from './en/titles';
import type { WithoutPlural } from './plural';

type Kind = 'choices' | 'messages' | 'models';
type MessagesOf<File> = File extends { messages: infer Messages } ? keyof Messages : never;

export type ServerMessageKey = WithoutPlural<MessagesOf<(typeof english)[number]>>;

/** The files are split by domain, and their keys share one space. */
function merged(files: readonly Record<Kind, Record<string, string>>[]): Record<Kind, Record<string, string>> {
  const all = (kind: Kind): Record<string, string> =>
    Object.fromEntries(files.flatMap((file) => Object.entries(file[kind])));
  return { choices: all('choices'), messages: all('messages'), models: all('models') };
}

export const serverTexts = {
  en: { ...merged(english), fields: englishTitles as Record<string, string> },
  cn: { ...merged(chinese), fields: chineseTitles as Record<string, string> },
};
