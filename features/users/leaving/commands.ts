import { OPERATIONS } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import type { UserRow } from '@contract/endpoints/identity';
import { isCertain } from '@contract/identity/leaving';
import type { Command } from '@kit/commands/commandRegistry';
import { saveBlob } from '@kit/ui/saveBlob';
import type { Tools } from '@kit/ui/useTools';
import { downloadFile } from '@store/files';
import { operationApi } from '@store/operationApi';
import type { Line } from './lines';

function removal(id: string, lines: readonly Line[], { t, send, dialogs, reportFailure }: Tools): Command {
  const findings = lines.flatMap(({ finding }) => finding ?? []);
  const doubtful = findings.find((finding) => !isCertain(finding));
  const doubt = doubtful && t('users:leaving.remove.uncertain', { clue: t(`users:leaving.clue.${doubtful.clue}`) });
  const body = { findings: findings.map((finding) => ({ host: finding.host, id: finding.id })) };
  return {
    id: 'removeFromHost',
    title: t('users:leaving.remove'),
    isDangerous: true,
    blocked: doubtful && findings.length > 1 ? t('users:leaving.remove.singly') : undefined,
    run: () =>
      void dialogs.confirm({
        title: t('users:leaving.remove.question'),
        body: [doubt, t('users:leaving.remove.warning')].filter(Boolean).join(' '),
        names: lines.map(
          ({ kind, name, place, detail }) => `${place}: ${t(`users:leaving.kind.${kind}`)} ${name} · ${detail}`,
        ),
        confirm: t('users:leaving.remove'),
        isDangerous: true,
        work: async () =>
          void (await send(operationApi('removeLeaversTraces'), { parameters: { id }, body }).catch(reportFailure)),
      }),
  };
}

function rotation(id: string, lines: readonly Line[], { t, send, dialogs, reportFailure }: Tools): Command {
  const body = { secrets: lines.flatMap(({ secret }) => secret?.id ?? []) };
  return {
    id: 'rotateSecret',
    title: t('users:leaving.rotate'),
    run: () =>
      void dialogs.confirm({
        title: t('users:leaving.rotate.question'),
        body: t('users:leaving.rotate.warning'),
        names: lines.map(({ name }) => name),
        confirm: t('users:leaving.rotate'),
        isDangerous: true,
        work: async () =>
          void (await send(operationApi('rotateSeenSecrets'), { parameters: { id }, body }).catch(reportFailure)),
      }),
  };
}

const inState = (lines: readonly Line[], wanted: Line['state']): Line[] =>
  lines.filter(({ state }) => state === wanted);

export function lineCommands(id: string, lines: readonly Line[], tools: Tools): Command[] {
  const found = inState(lines, 'found');
  const exposed = inState(lines, 'exposed');
  return [
    ...(found.length > 0 ? [removal(id, found, tools)] : []),
    ...(exposed.length > 0 ? [rotation(id, exposed, tools)] : []),
  ];
}

export function reportCommands({ id, username }: UserRow, lines: readonly Line[], tools: Tools): Command[] {
  const { t, send, reportFailure } = tools;
  const theirs = inState(lines, 'found').filter(({ finding }) => finding && isCertain(finding));
  const exposed = inState(lines, 'exposed');
  const download = async (): Promise<void> => {
    const response = await send(downloadFile, { url: buildUrl(OPERATIONS.offboardingReport.path, { id }) });
    saveBlob(`offboarding-${username}.json`, new Blob([await response.text()], { type: 'application/json' }));
  };
  return [
    {
      ...removal(id, theirs, tools),
      id: 'removeAllFromHosts',
      title: t('users:leaving.removeAll'),
      blocked: theirs.length === 0 ? t('users:leaving.remove.nothing') : undefined,
    },
    {
      ...rotation(id, exposed, tools),
      id: 'rotateAllSecrets',
      title: t('users:leaving.rotateAll'),
      blocked: exposed.length === 0 ? t('users:leaving.rotate.nothing') : undefined,
    },
    {
      id: 'checkHostsAgain',
      title: t('users:leaving.checkAgain'),
      blocked: lines.some(({ kind }) => kind === 'host') ? undefined : t('users:leaving.noHosts'),
      run: () => void send(operationApi('checkLeaversHosts'), { parameters: { id } }).catch(reportFailure),
    },
    { id: 'downloadOffboarding', title: t('users:leaving.download'), run: () => void download().catch(reportFailure) },
  ];
}
