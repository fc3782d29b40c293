import { CONSOLE_BASE } from '@contract/api/http';
import { LANGUAGES } from '@contract/text/language';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { type Html, html } from '../../pages/html';
import { allUsers, recordsOfUser } from '../common/beyondScope';
import type { Fact, Notice, Wording } from '../common/notices';
import { isValid, type User } from '../identity/userState';
import { refreshConsoles } from './siteMessages';

export function factsAsHtml(facts: readonly Fact[]): Html {
  return html`<dl>
    ${facts
      .filter(([, value]) => value)
      .map(
        ([label, value]) =>
          html`<dt>${label}</dt>
            <dd>${value}</dd>`,
      )}
  </dl>`;
}

function bodyOf({ facts = [], link }: Notice): string {
  return html`${factsAsHtml(facts)}${link && html`<p><a href="${CONSOLE_BASE}${link.path}">${link.text}</a></p>`}`
    .markup;
}

/** Gives a site message to those of the users who can sign in, and returns them. */
export function postMessage(context: Context, userIds: readonly string[], wording: Wording): User[] {
  const users = allUsers(context)
    .all(isIn('users.id', userIds))
    .filter((user) => isValid(user, context));
  const notices = LANGUAGES.map((language) => [language, wording(context.speaking(language))] as const);
  const subjects = Object.fromEntries(notices.map(([language, { subject }]) => [language, subject]));
  const bodies = Object.fromEntries(notices.map(([language, notice]) => [language, bodyOf(notice)]));
  const page = notices[0]?.[1].link?.path;
  for (const { id } of users) recordsOfUser(context, 'siteMessages', id).insert({ owner: id, subjects, bodies, page });
  refreshConsoles(
    context,
    users.map(({ id }) => id),
  );
  return users;
}
