import { demoSignIns, fillDemo } from '../demo';
import { randomPassword } from '../domains/identity/passwords';
import { settingsOf } from '../domains/settings/values';
import type { Context, Services } from '../engine/requests/context';
import { asSystem, prepareDomains } from '../engine/work/system';
import { install, isInstalled } from '../installation';
import { StartupError } from '../startupError';

/** Installs into a new database. Returns the admin's password, and the line that tells how to sign in. */
export function installIfNew(context: Context): { password: string; advice: string } | undefined {
  if (isInstalled(context)) return undefined;
  const given = process.env.GATEHOUSE_ADMIN_PASSWORD || undefined;
  const password = given ?? randomPassword();
  install(context, password);
  const advice = given
    ? 'Sign in as admin, with the password in GATEHOUSE_ADMIN_PASSWORD.'
    : `Sign in as admin with this password, which is shown only once: ${password}`;
  return { password, advice };
}

/** Sets up a new database, and returns the lines that tell how to sign in. */
export function prepareData(services: Services, demo: boolean): string[] {
  return asSystem(services, (context) => {
    const installed = installIfNew(context);
    prepareDomains(context);
    if (!demo) return installed ? [installed.advice] : [];
    if (installed) fillDemo(context, installed.password);
    if (!settingsOf(context).SAMPLE_DATA)
      throw new StartupError(`${services.folder} holds real data, so --demo will not use it.`);
    return demoSignIns(context);
  });
}
