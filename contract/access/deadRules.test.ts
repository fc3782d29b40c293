import { seeded } from '@testing/random';
import { judgeCommand } from '../sessions/commandRules';
import { deadCommandRules, deadLoginRules } from './deadRules';

const loginRule = (ip_group: string[], hours = '00:00~00:00', is_active = true) => ({
  is_active,
  action: 'reject',
  rules: { ip_group, time_period: hours ? [{ id: 1, value: hours }] : [] },
});

test.each([
  ['a block hides an address in it', [loginRule(['192.0.2.9/24']), loginRule(['192.0.2.255'])], 'shadowed'],
  ['but not the one after it', [loginRule(['192.0.2.0/24']), loginRule(['192.0.2.200-192.0.3.0'])], undefined],
  [
    'two halves hide the whole',
    [loginRule(['192.0.2.0/25']), loginRule(['192.0.2.128/25']), loginRule(['192.0.2.0/24'])],
    'shadowed',
  ],
  ['all of IPv4 is not everything', [loginRule(['0.0.0.0/0']), loginRule(['*'])], undefined],
  ['an IPv6 block hides its part', [loginRule(['2001:db8::/32']), loginRule(['2001:db8:1::/48'])], 'shadowed'],
  [
    'two shifts hide the day',
    [loginRule(['*'], '00:00~12:00'), loginRule(['*'], '12:00~00:00'), loginRule(['*'])],
    'shadowed',
  ],
  [
    'but not with a break',
    [loginRule(['*'], '00:00~12:00'), loginRule(['*'], '12:01~00:00'), loginRule(['*'])],
    undefined,
  ],
  ['a rule that is off hides nothing', [loginRule(['*'], undefined, false), loginRule(['*'])], undefined],
  ['a rule that is off is dead', [loginRule(['*'], undefined, false)], 'inactive'],
  ['a rule with no hours is dead', [loginRule(['*'], '')], 'empty'],
])('login rules: %s', (_, declared, death) => {
  const rules: any[] = declared.map((rule, priority) => ({ ...rule, priority }));
  expect(deadLoginRules(rules).get(rules.at(-1))).toBe(death);
});

const DENY = 0;
const ALLOW = 1;
const commandRules = (...declared: [number, string][]): any[] =>
  declared.map(([action, text], priority) => {
    const pattern = /^\/(.*)\/$/.exec(text)?.[1];
    return { action, priority, type: pattern ? 'regex' : 'command', content: pattern ?? text };
  });

test.each<[string, [number, string], [number, string], string | undefined]>([
  ['a denied name hides its longer form', [DENY, 'rm'], [ALLOW, 'rm -i'], 'shadowed'],
  ['but not a list that has another name', [DENY, 'rm'], [DENY, 'rm\ndd'], undefined],
  ['an allowed name does not hide its use after sudo', [ALLOW, 'rm'], [DENY, 'rm'], undefined],
  ['a catch-all hides a plain pattern', [ALLOW, '/.*/'], [DENY, '/^reboot/'], 'shadowed'],
  ['but not one that spans commands', [ALLOW, '/.*/'], [DENY, '/curl.*\\| *sh/'], undefined],
])('command rules: %s', (_, first, second, death) => {
  const rules = commandRules(first, second);
  expect(deadCommandRules(rules).get(rules[1])).toBe(death);
});

test('no command rule that is called dead ever decides', () => {
  const { pick, below } = seeded(11);
  const contents = ['rm', 'rm -i', 'ls', 'ls\nrm', 'sudo', '/.*/', '/^rm/', '/rm/', '/ls.*rm/', '/ls; rm/'];
  const commands = ['rm x', 'rm -i x', 'ls', 'sudo rm x', '/bin/rm x', 'ls rm'];
  const lines = [...commands, ...commands.flatMap((first) => commands.map((second) => `${first}; ${second}`))];
  let deaths = 0;
  for (let round = 0; round < 300; round += 1) {
    const rules = commandRules(...[0, 1, 2].map((): [number, string] => [below(3), pick(contents)]));
    const dead = deadCommandRules(rules);
    deaths += dead.size;
    expect({ rules, lines: lines.filter((line) => dead.has(judgeCommand(rules, line).rule)) }).toEqual({
      rules,
      lines: [],
    });
  }
  expect(deaths).toBeGreaterThan(50);
});
