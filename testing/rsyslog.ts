import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestCertificate } from './certificates';
import { freePort } from './ports';
import { eventually } from './server';

/** Debian's rsyslog on loopback, with its stock limits and file format. It shares nothing with this machine's own. */
export async function startRsyslog(certificate?: TestCertificate) {
  const folder = mkdtempSync(join(tmpdir(), 'rsyslog-'));
  const log = join(folder, 'log');
  const port = await freePort();
  const keys = certificate
    ? `defaultNetstreamDriverCAFile="${certificate.folder}/cert" defaultNetstreamDriverCertFile="${certificate.folder}/cert"
       defaultNetstreamDriverKeyFile="${certificate.folder}/key"`
    : '';
  const driver = certificate ? 'StreamDriver.Name="ossl" StreamDriver.Mode="1" StreamDriver.AuthMode="anon"' : '';
  writeFileSync(log, '');
  writeFileSync(
    join(folder, 'conf'),
    `global(workDirectory="${folder}" processInternalMessages="on" ${keys})
     module(load="imtcp" ${driver})
     input(type="imtcp" address="127.0.0.1" port="${port}")
     *.* ${log}
    `,
  );
  let daemon: ChildProcess;
  let ended: Promise<unknown>;
  const rsyslog = {
    port,
    log,
    /** The whole lines that it has written. */
    lines: () => readFileSync(log, 'utf8').split('\n').slice(0, -1),
    async start() {
      daemon = spawn('/usr/sbin/rsyslogd', ['-n', '-f', join(folder, 'conf'), '-i', join(folder, 'pid')], {
        stdio: 'ignore',
      });
      ended = once(daemon, 'exit');
      await eventually(async () => {
        const probe = connect(port, '127.0.0.1');
        await once(probe, 'connect').finally(() => probe.destroy());
      });
    },
    /** Its connections stay open and take data, which nobody reads. */
    freeze: () => daemon.kill('SIGSTOP'),
    async stop(signal: NodeJS.Signals = 'SIGKILL') {
      daemon.kill(signal);
      await ended;
    },
  };
  await rsyslog.start();
  return rsyslog;
}
