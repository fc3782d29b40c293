import { TOTP } from 'otpauth';
import { Secret } from '@server/storage/vault';
import type { TestServer } from './server';

export const EMERGENCY = '/gatehouse/emergency';

const SECRET = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';

/** Turns MFA on for somebody who is signed in already. The result moves the clock on, and gives an unused code. */
export function giveAuthenticator(server: TestServer, id: string) {
  server.asSystem((context) =>
    context
      .unscoped()
      .records('users')
      .set({ id }, { mfa_level: 1, otp_secret: Secret.of(SECRET) }),
  );
  return () => {
    server.advanceClock(30_000);
    return new TOTP({ secret: SECRET }).generate({ timestamp: server.services.clock() });
  };
}
