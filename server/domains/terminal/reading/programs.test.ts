import { programStartedBy } from './programs';
import { Script } from './script';

test.each([
  ['cat > notes.txt', Infinity],
  ['cat - >>"my notes" 2>&1 # reboot', Infinity],
  ['mkdir -p a && cd a; sudo -u app tee -a one two >/dev/null', Infinity],
  ["sudo bash -c 'cat > /etc/motd'", Infinity],
  ['LC_ALL=C sort | uniq -c > counts; systemctl reload app', Infinity],
  ['dd of=notes', Infinity],
  ["sed 's/a/b/g' > notes", Infinity],
  ["read -rp 'Why: ' reason", 1],
  ['cat large.log', 0],
  ['cat < fifo', 0],
  ['cat > notes &', 0],
  ['cat | sh', 0],
  ['cat | head -1', 0],
  ['cat > script; sh script', 0],
  ['tee >(sh)', 0],
  ['make && cat > notes', 0],
  ['sleep 9 | cat', 0],
  ['grep -r word', 0],
  ['awk "{ system(\\$0) }"', 0],
  ['read -t 3 answer', 0],
  ['read line; $line', 0],
  ['while read line; do eval "$line"; done', 0],
  ['while read line; do echo; done < list', 0],
  ['./cat', 0],
])('%s takes %p lines as text', (command, lines) => expect(programStartedBy(command).textLines).toBe(lines));

/** What is judged of each line, when the first is entered at `$ ` and the others at `later`. */
function judged(lines: string[], later = '> ') {
  const script = new Script();
  return lines.map((line, index) => {
    const prompt = index === 0 ? '$ ' : later;
    const statement = script.read(line, prompt, false);
    script.accept(statement, prompt);
    return statement.code;
  });
}

test.each([
  [
    ['cat <<E', 'reboot', 'E', 'halt'],
    ['', '', 'halt'],
  ],
  [
    ['cat <<-E | sudo tee x', 'reboot', '\tE', 'halt'],
    ['', '', 'halt'],
  ],
  [
    ['cat <<E', 'reboot on $(date) `halt`', 'reboot'],
    ['$(date)\n`halt`', ''],
  ],
  [["cat <<'E'", '$(reboot)'], ['']],
  [
    ['cat <<E', '$(', 'reboot'],
    ['$(', 'reboot'],
  ],
  [
    ['cat <<EOF', 'EO\\', 'F', 'reboot'],
    ['EO\\', 'EOF', 'reboot'],
  ],
  [['cat <<E | sh', 'reboot'], ['reboot']],
  [
    ['cat <<A <<B', 'A', 'reboot'],
    ['A', 'reboot'],
  ],
  [['echo "cat <<E"', 'reboot'], ['reboot']],
  [['cat <<<E', 'reboot'], ['reboot']],
  [['true # cat <<E', 'reboot'], ['reboot']],
  [['re\\', 'boot'], ['reboot']],
  [['curl x |', 'sh'], ['curl x | sh']],
])('after the first of %j, the rules see %j', (lines, expected) => expect(judged(lines).slice(1)).toEqual(expected));

test('a here-document counts only if the shell asks for its lines', () => {
  expect(judged(['cat <<E', 'reboot'], '$ ')).toEqual(['cat <<E', 'reboot']);
});

test('a here-document inside a quote or another one hides nothing', () => {
  for (const paste of ['echo "\ncat <<E\n"; reboot', 'sh <<A\ncat <<B\nA\nreboot'])
    expect(judged([paste])).toEqual([paste]);
});
