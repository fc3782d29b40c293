import Bowser from 'bowser';
import type { ReactNode } from 'react';
import { PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

/** Such as "Chrome 120 · Linux". A script's own short name, such as `curl/8.5.0`, stays as it is. */
export function describeUserAgent(userAgent: string): string {
  if (!userAgent.startsWith('Mozilla/')) return userAgent;
  const { browser, os } = Bowser.parse(userAgent);
  const name = [browser.name, browser.version?.split('.')[0]].filter(Boolean).join(' ');
  return [name, os.name].filter(Boolean).join(' · ') || userAgent;
}

/** The client chose this text, so the tooltip, a copy and an export hold it whole. */
export function UserAgent({ value }: Pick<FormatterProps, 'value'>): ReactNode {
  const userAgent = typeof value === 'string' ? value : '';
  return <PlainText text={describeUserAgent(userAgent)} hint={userAgent} />;
}
