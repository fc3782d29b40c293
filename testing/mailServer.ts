import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback. `settings` is the body that points the `email` category at it. */
export async function startMailServer(options = {}) {
  const mails: { to: string[]; from: string; subject: string; text: string; html: string; headers }[] = [];
  const smtp = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    logger: false,
    onAuth: ({ username, password }, _, done) =>
      password === 'mail-secret-1' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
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
    settings: {
      EMAIL_HOST: '127.0.0.1',
      EMAIL_PORT: String(smtp.server.address().port),
      EMAIL_HOST_USER: 'gatehouse@example.test',
      EMAIL_HOST_PASSWORD: 'mail-secret-1',
    },
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}
