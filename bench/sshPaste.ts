import { type Figure, median } from './figures';
import type { Product } from './product';
import type { SshHost } from './sshHost';
import { shown, signIn } from './sshTyping';

const LINES = 1500;
const RUNS = 3;

/** From `cat > file` to the next prompt, without bracketed paste. Every hundredth line holds the denied word. */
export async function* measurePaste(product: Product, host: SshHost): AsyncGenerator<Figure> {
  const lines = Array.from(
    { length: LINES },
    (_, index) => `line ${index}: never ${index % 100 ? 'mind' : 'reboot'} this host`,
  );
  const times: number[] = [];
  for (const login of host.logins.slice(0, RUNS)) {
    const { client, shell } = await signIn(product.sshPort, login);
    const start = performance.now();
    shell.write(`cat > /tmp/pasted\r${lines.join('\r')}\r\x04`);
    await shown(shell, '$ ');
    times.push(performance.now() - start);
    client.end();
    if (host.run('cat /tmp/pasted; rm /tmp/pasted') !== lines.join('\n'))
      throw new Error('The paste did not arrive whole.');
  }
  yield { name: 'Paste 1,500 lines into cat', value: median(times), unit: 'ms', target: 2000 };
}
