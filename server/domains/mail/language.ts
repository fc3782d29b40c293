import { COOKIES } from '@contract/api/http';
import { chooseLanguage, type Language } from '@contract/text/language';
import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { allUsers } from '../common/beyondScope';
import type { User } from '../identity/userState';

export const storeLanguage = defineWrite('storeLanguage', (context, language: Language) => {
  const user = context.lookup('users', context.caller.id);
  if (user) allUsers(context).set(user, { language });
});

/** The console keeps its language in a cookie. A script has none, and so changes nothing. */
export function noteLanguage(context: Context): void {
  const cookie = context.request.cookies[COOKIES.language];
  const user = cookie && context.signedIn && context.lookup('users', context.signedIn.id);
  const language = chooseLanguage([cookie]);
  if (!user || user.language === language) return;
  // Apart from the request, so that reading goes on when the disk is full.
  context.afterCommit(() => storeLanguage(context, language));
}

/** For writing to a user. Of somebody who has never opened the console, the writer's language is the best guess. */
export function addressing(receiver: User, context: Context): Context {
  return context.speaking(chooseLanguage([receiver.language, context.request.language]));
}
