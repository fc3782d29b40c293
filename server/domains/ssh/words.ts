import { type Translate, translator } from '../../engine/requests/texts';

/** For somebody who has not proved who they are. Their own language would tell that the account exists. */
export const inBothLanguages = (say: (t: Translate) => string): string =>
  `${say(translator('en'))}\n${say(translator('cn'))}`;

/** Names are anybody's text, and must not steer the terminal that shows them. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, ' ');
