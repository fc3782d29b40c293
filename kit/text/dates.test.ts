import { parseWireTime } from '@contract/time/datetime';
import { applyZone, exactTime, instantOf } from './dates';
import { createI18n } from './i18n';

const TEXTS = [
  '2080/01/01 08:00:00 +0800',
  '2024/03/31 02:30:00 -0330',
  '2024-05-06 07:08:09 +0000',
  '2024-05-06T07:08:09.123456+05:45',
  '2024-05-06T07:08:09+08',
  '2024-05-06T07:08Z',
  ' 2024-05-06 07:08:09 ',
  '2024-05-06',
  '2024-05-06T07',
  '2024-13-06',
  '2023-02-30',
  '2024-05-06 25:00',
  '2024',
  '07:08',
  'web 1',
  '',
];

test.each([true, false])(
  'a time is shown as the instant that the rest of the product reads (UTC: %s)',
  async (isUtc) => {
    await applyZone(isUtc, createI18n('en'));
    expect(TEXTS.map(instantOf)).toEqual(TEXTS.map((text) => parseWireTime(text)?.toMillis()));
    expect(TEXTS.map(exactTime)).toEqual(
      TEXTS.map((text) => parseWireTime(text)?.toFormat('yyyy-MM-dd HH:mm:ss ZZ') ?? text),
    );
  },
);
