import { CONSOLE_BASE } from '@contract/http';
import { type Language, LANGUAGES } from '@contract/language';
import { isIn } from '../../engine/conditions';
import { Context } from '../../engine/context';
import { type Html, html } from '../../pages/html';
import { isValid, type User } from '../identity/userState';
import { sendMail } from '../mail/send';
import { refreshConsoles } from './siteMessages';

export type Fact = readonly [label: string, value: string];

/** All of it is plain text, so anybody's words may go in. */
export interface Notice {
  subject: string;
  facts?: readonly Fact[];
  /** A page of the console, as a path below its base. */
  link?: { path: string; text: string };
}

/** Called once for each language, with a context that speaks it. */
export type Wording = (context: Context) => Notice;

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

function speaking(language: Language, context: Context): Context {
  return new Context(context.services, { ...context.request, language }, context);
}

/** A site message always goes out. Mail goes to those whom `wantsMail` picks: by default, whoever has it switched on. */
export function notify(
  context: Context,
  userIds: readonly string[],
  wording: Wording,
  wantsMail: (user: User) => boolean = (user) => user.receive_backends.includes('email'),
): void {
  const everywhere = context.unscoped();
  const users = everywhere
    .records('users')
    .all(isIn('users.id', userIds))
    .filter((user) => isValid(user, context));
  const notices = LANGUAGES.map((language) => [language, wording(speaking(language, context))] as const);
  const subjects = Object.fromEntries(notices.map(([language, { subject }]) => [language, subject]));
  const bodies = Object.fromEntries(notices.map(([language, notice]) => [language, bodyOf(notice)]));
  // Nobody's language is stored, so a mail is written in that of whoever caused it.
  const { subject, facts = [], link } = wording(context);
  for (const { id } of users)
    everywhere.records('siteMessages').insert({ owner: id, subjects, bodies, page: link?.path });
  refreshConsoles(
    context,
    users.map(({ id }) => id),
  );
  const paragraphs = [subject, ...facts.filter(([, value]) => value).map(([label, value]) => `${label}: ${value}`)];
  for (const { email } of users.filter(wantsMail))
    sendMail(context, { to: email, subject, paragraphs, link: link && { ...link, path: CONSOLE_BASE + link.path } });
}
