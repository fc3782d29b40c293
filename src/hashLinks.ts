import { CONSOLE_BASE } from '@contract/api/http';

/** A core's mails link to `/ui/#/path?query`. Returns the real path for such a link. */
export function withoutHashRoute({ hash }: Pick<Location, 'hash'>): string | undefined {
  return hash.startsWith('#/') ? `${CONSOLE_BASE}/${hash.replace(/^#[/\\]+/, '')}` : undefined;
}
