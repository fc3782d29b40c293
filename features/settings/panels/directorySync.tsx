import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { type Leaver, personLabel } from '@contract/identity/identity';
import { openTaskLog } from '@features/jobs/public';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import { Forecast } from '../groupMappings/Forecast';

const useStyles = makeStyles({ names: { margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' } });

/** Every one of them, since this list is what the admin confirms. */
function Leavers({ leavers }: { leavers: readonly Leaver[] }): ReactNode {
  return (
    <ul className={useStyles().names}>
      {leavers.map(({ id, name, username }) => (
        <li key={id}>{personLabel(name, username)}</li>
      ))}
    </ul>
  );
}

/** Shows whom a sync would deactivate and how groups would change, and then starts one that deactivates nobody else. */
export async function syncDirectory(tools: Tools): Promise<undefined> {
  const { send, dialogs, t } = tools;
  const leavers = await send(operationApi('directoryLeavers'));
  const forecast = await send(operationApi('forecastMappings'), { body: { source: 'ldap' } });
  const count = leavers.length;
  const isConfirmed = await dialogs.confirm({
    title: t('settings:sync.question'),
    body: count > 0 ? t('settings:sync.leavers', { count }) : t('settings:sync.nobodyLeft'),
    preview: (
      <>
        {count > 0 && <Leavers leavers={leavers} />}
        {forecast.changes.length + forecast.warnings.length > 0 && <Forecast forecast={forecast} />}
      </>
    ),
    confirm: t('settings:sync'),
    isDangerous: count + forecast.counts.leaves > 0,
  });
  if (!isConfirmed) return;
  const { task } = await send(operationApi('syncDirectory'), { body: { deactivate: leavers.map(({ id }) => id) } });
  openTaskLog(tools, task);
}
