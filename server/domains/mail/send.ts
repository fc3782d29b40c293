import { deliver, EncryptionError } from '../../adapters/smtp';
import type { Context } from '../../engine/requests/context';
import { html } from '../../pages/html';
import { settingsOf } from '../settings/values';

/** Everything in it is plain text, and stays that in the mail. */
export interface Mail {
  /** One address, so that no recipient learns of another. */
  to: string;
  subject: string;
  paragraphs: readonly string[];
  /** A path on this site, such as `/ui/tickets/tickets/1`. */
  link?: { path: string; text: string };
  signature?: string;
}

export const siteAddress = (context: Context, path: string): string =>
  settingsOf(context).SITE_URL.replace(/\/+$/, '') + path;

/** Resolves once the mail server has taken it. It is slow, so it belongs in `prepare` or in background work. */
export async function deliverMail(context: Context, mail: Mail, sender?: string): Promise<void> {
  const { to, subject, paragraphs, link, signature } = mail;
  const { dialOnly, background } = context.services;
  const settings = settingsOf(context);
  const { EMAIL_HOST_USER: user, EMAIL_HOST_PASSWORD: password } = settings;
  const href = link && siteAddress(context, link.path);
  const from = sender || settings.EMAIL_FROM || user;
  if (!from.includes('@')) throw new Error(context.t('setting.needsSender', { user }));
  await deliver(
    {
      host: settings.EMAIL_HOST,
      port: Number(settings.EMAIL_PORT),
      security: settings.EMAIL_USE_SSL ? 'tls' : settings.EMAIL_USE_TLS ? 'starttls' : 'offered',
      login: password ? { user, pass: password.reveal() } : undefined,
      siteName: URL.parse(settings.SITE_URL)?.hostname ?? '',
    },
    {
      from: { name: '', address: from },
      to,
      subject: `${settings.EMAIL_SUBJECT_PREFIX} ${subject}`.replace(/\s+/g, ' ').trim(),
      text: [...paragraphs, link && `${link.text}\n${href}`, signature].filter(Boolean).join('\n\n'),
      html: html`${paragraphs.map((text) => html`<p style="white-space: pre-line">${text}</p>`)}
      ${link && html`<p><a href="${href}">${link.text}</a></p>`} ${signature && html`<p>${signature}</p>`}`.markup,
    },
    dialOnly,
    background.lateSignal,
  ).catch((error: unknown) => {
    throw error instanceof EncryptionError
      ? new Error(context.t(`mail.${error.kind}`, { detail: error.message }))
      : error;
  });
}
