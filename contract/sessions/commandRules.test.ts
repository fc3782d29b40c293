import { type CommandRule, judgeCommand } from './commandRules';
import { commandsOf } from './shellCommands';

const rule = (action: 0 | 1 | 2, priority: number, content: string, type = 'command') =>
  ({ action, priority, content, type }) as CommandRule;

test.each([
  ['ls -l; pwd && id || who | wc &', ['ls -l', 'pwd', 'id', 'who', 'wc']],
  ['echo "a; b" \'c | d\' e\\;f', ['echo a; b c | d e;f']],
  ['make 2>&1 &>log', ['make 2>&1 &>log']],
  ['echo "$(id; `who`)"', ['id', 'who', 'echo']],
  ["echo '$(id)'", ['echo $(id)']],
  ['if true; then (cd /; ls); fi', ['true', 'cd /', 'ls']],
  ['  ', []],
])('%s holds the commands %j', (line, commands) => expect(commandsOf(line)).toEqual(commands));

describe('with ls allowed before rm is denied', () => {
  const rules = [rule(0, 20, 'rm\nmkfs'), rule(1, 10, 'ls')];

  test.each([
    'ls; rm x',
    'ls && rm x',
    'ls & rm x',
    'ls | xargs rm',
    'ls $(rm x)',
    'ls "`rm x`"',
    'ls <(rm x)',
    "ls # it's\nrm x",
    "ls $'\\''; rm x",
    'rm ls',
    'sudo /bin/rm x',
    "sh -c 'rm x'",
    'r\\m x',
    '"r"m x',
    'r\\\nm x',
    'mkfs.ext4 /dev/sdb',
  ])('%j is denied', (line) => expect(judgeCommand(rules, line)).toMatchObject({ verdict: 'deny', rule: rules[0] }));

  test.each(['ls rm', 'ls "a; rm x"', 'rmdir x', 'docker run --rm x', 'echo firm', ''])('%j is allowed', (line) =>
    expect(judgeCommand(rules, line).verdict).toBe('allow'),
  );
});

test('a list of allowed commands admits lines made of them alone', () => {
  const rules = [rule(1, 10, 'ls\ngit  status'), rule(0, 90, '.*', 'regex')];
  const verdicts = ['ls | ls -l', 'git status -s', '', 'lsof', 'ls; id'].map(
    (line) => judgeCommand(rules, line).verdict,
  );
  expect(verdicts).toEqual(['allow', 'allow', 'allow', 'deny', 'deny']);
});

test('a pattern may span commands', () => {
  const rules = [rule(1, 1, 'curl'), rule(0, 50, 'curl.*\\|\\s*sh', 'regex')];
  expect(judgeCommand(rules, 'curl x | sh').verdict).toBe('deny');
  expect(judgeCommand(rules, 'curl x | wc').verdict).toBe('allow');
});

test('the lower number decides, the stricter rule wins a tie, and a denial outweighs a review', () => {
  expect(judgeCommand([rule(0, 50, 'kill'), rule(2, 49, 'kill')], 'kill 1').verdict).toBe('review');
  expect(judgeCommand([rule(1, 50, 'kill'), rule(2, 50, 'kill')], 'kill 1').verdict).toBe('review');
  expect(judgeCommand([rule(2, 1, 'kill'), rule(0, 99, 'rm')], 'kill 1; rm x')).toMatchObject({
    verdict: 'deny',
    command: 'rm x',
  });
});
