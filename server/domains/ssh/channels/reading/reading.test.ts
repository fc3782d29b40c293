import { faultOf } from './destinations';
import { readsCommands } from './shells';
import { hasSecludedArguments, rsyncRequestOf, transferOf } from './transfers';
import { simpleCommandsOf } from './words';

test('a line is split into commands and words as a shell would', () => {
  const words = (line: string) => simpleCommandsOf(line).map((command) => command.map(({ text }) => text));
  expect(words(`a 'b c'"d \\" e"f\\ g '' 2>&1 >out; h | i\\\nj`)).toEqual([['a', 'b cd " ef g', ''], ['h'], ['ij']]);
  expect(words(`"${'\\"'.repeat(100_000)}`)).toEqual([['"'.repeat(100_000)]]);
});

test.each([
  ...['bash', '/bin/sh', 'bash -s -- one', 'bash -l', 'zsh -o errexit', 'bash -euo pipefail', 'sh -', 'sh /dev/stdin'],
  ...['"ba"sh', 'A=1 env B=2 dash', 'cd /srv && exec bash 2>&1', 'cat | sh', 'busybox sh', '$SHELL', 'fish', 'bash5'],
  ...[
    'sudo bash',
    'sudo -i',
    'sudo -u app -s',
    'sudo -iu app',
    'su',
    'sudo su - app',
    'su app -c bash',
    'docker exec -i a sh',
  ],
  ...[
    `sh -c 'sudo sh -c "bash"'`,
    '. /dev/stdin',
    'eval "$(cat)"',
    'sh -c "$(cat)"',
    'xargs -0 sh -c',
    'source <(cat)',
  ],
  ...[
    'while read line; do eval "$line"; done',
    'while read line; do $line; done',
    'script -qc bash /dev/null',
    'sudo -u sh bash',
  ],
])('%s takes commands from its input', (line) => expect(readsCommands(line)).toBe(true));

test.each([
  ...[
    'cat > notes',
    'bash deploy.sh',
    "sh -c 'cat > notes'",
    'grep bash',
    'tar xz',
    'sudo -S tee /etc/motd',
    'sudo -i cat',
  ],
  ...[
    "su app -c 'psql'",
    'runuser -u app -- psql',
    'git-upload-pack bash',
    'cat > bash',
    "sh -c '$HOME/bin/load'",
    'sudo tee /usr/bin/sh',
  ],
  `/bin/sh -c 'sudo -H -S -n -u root /bin/sh -c '"'"'echo BECOME-SUCCESS-x ; /usr/bin/python3'"'"' && sleep 0'`,
])('%s takes data', (line) => expect(readsCommands(line)).toBe(false));

test.each([
  ['scp -t /tmp/a\\ b', { tool: 'scp', direction: 'Upload', paths: ['/tmp/a b'] }],
  ['sudo /usr/bin/scp -rpf -- -a b', { tool: 'scp', direction: 'Download', paths: ['-a', 'b'] }],
  ['cd /srv; "scp" . -t', { tool: 'scp', direction: 'Upload' }],
  ['scp -t -f a', { tool: 'unclear' }],
  ['scp -f a; scp -t b', { tool: 'unclear' }],
  ['sudo -u app rsync --server -logDtpre.iLsfxCIvu . /srv', { tool: 'rsync' }],
  ['/opt/mirror --server --sender -re.iLsfxC . /srv', { tool: 'rsync' }],
  ['rsync --sender --server -re.iLsfxC . /srv', { tool: 'unclear' }],
  ['sudo /usr/lib/openssh/sftp-server', { tool: 'sftp' }],
  ['dd of=/home/a/.ansible/tmp/source bs=65536 count=0', { tool: 'dd', direction: 'Upload' }],
])('%s is a transfer', (line, transfer) => expect(transferOf(line)).toMatchObject(transfer));

test.each([
  'scp a other:b',
  'scp -oPort=2 -i key a other:',
  'rsync -a a b',
  'dd if=a of=b bs=512',
  'pgrep -f "rsync --server"',
  'echo scp -t a',
  'ls /usr/lib/openssh/sftp-server',
  'sudo ls /usr/lib/openssh/sftp-server',
  'chronyd --server x',
])('%s is none', (line) => expect(transferOf(line)).toBeUndefined());

test('the direction of rsync is read only where nothing could turn it', () => {
  const read = (line: string) => rsyncRequestOf(line.split(' '));
  expect(read('-re.iLs . a')).toEqual({ direction: 'Upload', paths: ['a'], removesSources: false });
  expect(read('--sender -re.iLs --remove-source-files . a .')).toEqual({
    direction: 'Download',
    paths: ['a', '.'],
    removesSources: true,
  });
  for (const line of [
    '-re.i --suffix --sender . a',
    '-re.i . a --sender',
    '--daemon .',
    '-re.i --log-file=x . a',
    '-re.i --suffix . --log-file-format= . a',
  ])
    expect(read(line)).toBeUndefined();
  expect([hasSecludedArguments(['-slre.iLsfx']), hasSecludedArguments(['-lre.iLsfx', '.', 's'])]).toEqual([
    true,
    false,
  ]);
});

test('a forward leads to loopback alone, and never to an SSH port', () => {
  for (const host of ['localhost', 'LOCALHOST', '127.0.0.1', '127.8.0.2', '::1', '0:0:0:0:0:0:0:1']) {
    const faults = [5432, 22, 2200, 0, 65536 + 22].map((port) => faultOf({ host, port }, 2200));
    expect(faults).toEqual([undefined, 'sshPort', 'sshPort', 'onlyLoopback', 'onlyLoopback']);
  }
  for (const host of [
    '192.0.2.1',
    'db.example.test',
    'localhost.example.test',
    '127.1',
    '0177.0.0.1',
    '0.0.0.0',
    '::',
    '::1%1',
    '',
  ])
    expect(faultOf({ host, port: 5432 }, 2200)).toBe('onlyLoopback');
});
