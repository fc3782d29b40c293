import type { MessageKey } from '@kit/text/useText';
import chineseFillers from '@locales/cn/palette/fillers.json';
import chinese from '@locales/cn/palette/otherNames.json';
import englishFillers from '@locales/en/palette/fillers.json';
import english from '@locales/en/palette/otherNames.json';

const listed = (text = ''): string[] => text.split(/\s*[,，]\s*/).filter(Boolean);

const NAMES: Partial<Record<MessageKey, string>>[] = [english, chinese];

/** A key that is no text's does not compile. */
export const NAMED_KEYS: readonly MessageKey[] = Object.keys(english) as (keyof typeof english)[];

/** What people also call the page, action or argument that has this title, in both languages. */
export const otherNamesFor = (key: MessageKey): string[] => NAMES.flatMap((names) => listed(names[key]));

/** Words that a sentence may hold, and that change nothing. */
export const FILLERS: readonly string[] = [englishFillers, chineseFillers].flatMap(({ words }) => listed(words));
