import { openConsole } from '@testing/screens';
import { all, click, find, palette, textOn, until } from '@testing/user';
import { describeUserAgent } from './UserAgent';

test.each([
  [
    'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36',
    'Chrome 120 · Linux',
  ],
  ['Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0', 'Firefox 128 · Windows'],
  ['curl/8.5.0', 'curl/8.5.0'],
  ['', ''],
])('the user agent "%s" reads as "%s"', (userAgent, text) => expect(describeUserAgent(userAgent)).toBe(text));

test('the city starts hidden where the server looks none up, and can still be chosen', async () => {
  const headers = () => all('columnheader').map((header) => textOn(header));
  await openConsole('/audits/login-log');
  await until(() => expect(headers()).toContain('Username'));
  expect(headers()).not.toContain('City');
  await palette('Choose columns');
  await click(await find('checkbox', 'City'));
  await click('button', 'Close');
  await until(() => expect(headers()).toContain('City'));
});
