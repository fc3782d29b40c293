import ipaddr from 'ipaddr.js';
import { seeded } from '@testing/random';
import { compareNames, foldName, sortedByName, sortingText } from './names';

test.each([
  ['Équipe', 'équipe', 'E\u0301QUIPE', 'équi\u200bpe'],
  ['Straße', 'STRASSE', 'STRAẞE'],
  ['ΟΔΥΣΣΕΎΣ', 'οδυσσεύς', 'Οδυσσεύσ'],
  ['ДМИТРИЙ', 'дмитрии\u0306'],
  ['ａｄｍｉｎ１', 'Admin1'],
  ['ｶﾞｽ', 'ガス'],
])('%s is one name in each of its spellings', (...spellings) => {
  expect(new Set(spellings.map(foldName)).size).toBe(1);
  expect(new Set(spellings.map(sortingText)).size).toBe(1);
});

test.each([
  ['equipe', 'équipe'],
  ['ılık', 'ilik'],
  ['web-01', 'web-1'],
  ['мой', 'мои'],
])('%s and %s are two names', (left, right) => {
  expect(foldName(left)).not.toBe(foldName(right));
});

test.each([
  ['192.0.2.9', '192.0.2.10', '192.0.2.100', '192.0.10.1', '::1', '2001:db8::9', '2001:DB8:0::a', '2001:db8::10', 'db'],
  ['web', 'web-0', 'web-01-a', 'web-1-b', 'WEB-9', 'web-10', 'web-99999999', 'web-100000000', 'web-1000000000', 'web2'],
  ['delta', 'Équipe', 'eta', 'Zulu', '主机２', '主机10'],
  ['/Default', '/Default/db', '/Default/db/9', '/Default/db/10', '/Default/db-old'],
  ['[2001:db8::f]:22', '[2001:db8::10]:22', '[2001:db8::10]:2222'],
  ['::ffff:192.0.2.9', '::ffff:c000:20a', '::ffff:192.0.2.100'],
])('%s and what follows it sort as people expect', (...names) => {
  expect(names.toReversed().sort(compareNames)).toEqual(names);
  expect(sortedByName(names.toReversed(), String)).toEqual(names);
});

test('IPv6 addresses sort by value however they are abbreviated', () => {
  const { below, pick } = seeded(1);
  const addresses = Array.from(
    { length: 500 },
    () => new ipaddr.IPv6(Array.from({ length: 8 }, () => pick([0, 0, below(20), below(65_536)]))),
  );
  const inFull = (text: string) => ipaddr.IPv6.parse(text).toFixedLengthString();
  const written = addresses.map((address) => pick([address.toString(), address.toNormalizedString()]));
  expect(sortedByName(written, String).map(inFull)).toEqual(written.map(inFull).sort());
});
