import pinyin from 'pinyin-match';
import navigation from '@locales/cn/navigation';
import { byFirstLetter, incrementalMatcher } from './pinyin';

test('narrowing key by key finds what matching each query afresh finds, with a fraction of the work', () => {
  const texts = Object.values(navigation);
  const match = jest.fn(pinyin.match);
  const narrowed = incrementalMatcher(match);
  const queries = [
    'yonghuzu',
    'yhz',
    'zi chan',
    'zhanghao',
    'chuangjian',
    'cjyh',
    'xian',
    'shouq',
    '用hu',
    'mingl',
  ].flatMap((whole) => Array.from(whole, (_, index) => whole.slice(0, index + 1).trim()));
  const found = (matcher) =>
    queries.flatMap((query) => texts.filter((text) => matcher(text, query)).map((text) => `${query} ${text}`));
  expect(found(narrowed)).toEqual(found(pinyin.match));
  expect(found(byFirstLetter(pinyin.match))).toEqual(found(pinyin.match));
  expect(found(narrowed)).toContain('yhz 用户组');
  expect(match.mock.calls.length).toBeLessThan((queries.length * texts.length) / 3);
});
