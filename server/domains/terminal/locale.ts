import type { Client } from 'ssh2';
import { softwareOf } from '../hosts/ssh';
import type { Pass } from './admission';

type Host = Pick<Pass, 'context' | 'asset'>;

/** Red Hat's systems up to version 7 lack C.UTF-8, as older Unixes do, and come with all other locales. */
const BEFORE_C_UTF8 = /OpenSSH_[4-7]\.\w+$/;

/** A locale for the platform's character set, which the host can be expected to have. */
export function localeFor({ context, asset }: Host, client: Client): string {
  const platform = context.lookup('platforms', asset.platform);
  if (platform?.charset === 'gbk') return 'zh_CN.GBK';
  const lacksIt = platform?.base === 'MacOS' || platform?.base === 'Unix' || BEFORE_C_UTF8.test(softwareOf(client));
  return lacksIt ? 'en_US.UTF-8' : 'C.UTF-8';
}

/**
 * Without a locale, a shell drops every key that is not ASCII. The user's own language is kept, but the host may not
 * have it, so it does not decide what a character is.
 */
export function withLocale(env: Record<string, string>, host: Host, client: Client): Record<string, string> {
  const locale = localeFor(host, client);
  const others = Object.fromEntries(Object.entries(env).filter(([name]) => !/^(LANG|LC_ALL|LC_CTYPE)$/.test(name)));
  const language = locale.endsWith('UTF-8') && (env.LC_ALL || env.LANG);
  return language ? { ...others, LANG: language, LC_CTYPE: locale } : { ...others, LANG: locale };
}
