import { OPERATIONS } from '@contract/endpoints';
import type { Command } from '@kit/commands/commandRegistry';
import { useOnce } from '@kit/commands/useOnce';
import { saveBlob } from '@kit/ui/saveBlob';
import { useTools } from '@kit/ui/useTools';
import { downloadFile } from '@store/files';
import { operationApi } from '@store/operationApi';

/** Both concern every organisation, so they are for system admins and system auditors. */
export function useTrailCommands(isVerifying: boolean, refetch: () => void): Command[] {
  const { send, reportFailure, viewer, t } = useTools();
  const once = useOnce();
  const forbidden = viewer.profile.role === 'User' ? t('audits:trail.forSystemRoles') : undefined;
  const command = (id: 'verifyNow' | 'download', work: () => Promise<unknown>, blocked = forbidden): Command => {
    const title = t(`audits:trail.${id}`);
    const attempt = async (): Promise<boolean> => {
      try {
        await work();
        return true;
      } catch (error) {
        reportFailure(error, t('action.failed', { action: title }));
        return false;
      }
    };
    return { id: `trail.${id}`, title, blocked, run: () => void once(attempt) };
  };
  const verify = (): Promise<unknown> => send(operationApi('verifyTrail')).finally(refetch);
  const download = async (): Promise<void> => {
    const response = await send(downloadFile, { url: OPERATIONS.trailCheckpoint.path });
    saveBlob(`gatehouse-checkpoint-${new Date().toISOString().slice(0, 10)}.json`, new Blob([await response.text()]));
  };
  return [
    command('verifyNow', verify, isVerifying ? t('audits:trail.verifying') : forbidden),
    command('download', download),
  ];
}
