import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/**
 * A real SMTP server on loopback, which offers STARTTLS if it is given a `cert`. `settings` is the body that points the
 * `email` category at it.
 */
export async function startMailServer(options: Record<string, unknown> = {}) {
  const mails: { to: string[]; from: string; subject: string; text: string; html: string; headers }[] = [];
  const logins: { username: string; secure: boolean }[] = [];
  const sessions: { greeting: string; secure: boolean }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: options.cert ? [] : ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ username, secure });
      return password === 'mail-secret-1' ? done(null, { user: username }) : done(new Error('Wrong password'));
    },
    async onData(stream, { envelope, hostNameAppearsAs, secure }, done) {
      sessions.push({ greeting: hostNameAppearsAs, secure });
      const { subject, text, html, headers } = await simpleParser(stream);
      const to = envelope.rcptTo.map(({ address }) => address);
      mails.push({ to, from: envelope.mailFrom.address, subject, text, html, headers });
      done();
    },
    ...options,
  });
  // A client that hangs up is no fault of the server's.
  smtp.on('error', () => undefined);
  await new Promise((resolve) => smtp.listen(0, '127.0.0.1', resolve));
  return {
    mails,
    logins,
    sessions,
    settings: {
      EMAIL_HOST: '127.0.0.1',
      EMAIL_PORT: String(smtp.server.address().port),
      EMAIL_HOST_USER: 'gatehouse@example.test',
      EMAIL_HOST_PASSWORD: 'mail-secret-1',
    },
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}
