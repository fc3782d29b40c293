import { demoSignIns, fillDemo } from '../demo';
import { randomPassword } from '../domains/identity/passwords';
import { settingsOf } from '../domains/settings/values';
import type { Services } from '../engine/requests/context';
import { asSystem, prepareDomains } from '../engine/work/system';
import { install, isInstalled } from '../installation';
import { StartupError } from '../startupError';

/** Sets up a new database, and returns the lines that tell how to sign in. */
export function prepareData(services: Services, demo: boolean): string[] {
  return asSystem(services, (context) => {
    const given = process.env.GATEHOUSE_ADMIN_PASSWORD || undefined;
    const isNew = !isInstalled(context);
    const password = given ?? randomPassword();
    if (isNew) install(context, password);
    prepareDomains(context);
    if (!demo)
      return isNew
        ? [
            given
              ? 'Sign in as admin, with the password in GATEHOUSE_ADMIN_PASSWORD.'
              : `Sign in as admin with this password, which is shown only once: ${password}`,
          ]
        : [];
    if (isNew) fillDemo(context, password);
    if (!settingsOf(context).SAMPLE_DATA)
      throw new StartupError(`${services.folder} holds real data, so --demo will not use it.`);
    return demoSignIns(context);
  });
}
