// Output as hosts print it. Ids, addresses and amounts are random, since those are what makes an index large.
import type { Dice } from './bulkLoad';

const WORDS = 'orders users billing search cart stock export report login session invoice refund gateway'.split(' ');
const CHINESE = '订单已创建 支付成功 库存不足 用户登录 连接超时 正在重试 退款完成 配置已更新'.split(' ');

export function shownLine(dice: Dice): string {
  const number = (limit: number): number => dice.below(limit);
  const digits = (length: number, base = 10): string =>
    number(base ** length)
      .toString(base)
      .padStart(length, '0');
  const word = (): string => dice.pick(WORDS);
  const time = `2030-01-${10 + number(20)} ${10 + number(14)}:${10 + number(50)}:${10 + number(50)}.${digits(3)}`;
  const kinds = [
    () => `${time} \x1b[32mINFO\x1b[0m [${word()}] request ${digits(8, 16)}${digits(8, 16)} took ${number(900)} ms`,
    () => `10.${number(8)}.${number(256)}.${number(256)} "GET /api/${word()}/${digits(6)} HTTP/1.1" 200 ${number(9e4)}`,
    () => `-rw-r--r-- 1 deploy deploy ${digits(6)} Jan ${10 + number(20)} \x1b[01;34m${word()}-${word()}.log\x1b[0m`,
    () => `${time} \x1b[33mWARN\x1b[0m ${dice.pick(CHINESE)}，${dice.pick(CHINESE)} ${word()}=${digits(6)}${digits(6)}`,
    () => `    at com.example.${word()}.Service.${word()}(Service.java:${number(900)})`,
  ];
  return `${dice.pick(kinds)()}\r\n`;
}
