import { readHosts } from '@spreadsheets/inventories';
import { readTable } from '@spreadsheets/reading';
import { SHEETS } from '@spreadsheets/sheets';
import { Titles } from '@spreadsheets/titles';
import { createI18n } from '@kit/text/i18n';
import { exportFile } from '@kit/transfer/export/exportFile';
import { WORDINGS } from '@kit/transfer/import/planner';
import { ImportSession } from '@kit/transfer/import/session';
import { pluralForm } from '@locales/plural';
import { preferencesChanged } from '@store/preferences';
import { resourceApi } from '@store/resourceApi';
import { bindSend } from '@store/send';
import { server, startStore } from './console';

let organisations = 0;

/** The import and export of a signed-in console, without the dialogs. */
export async function startTransfer() {
  const { store } = await startStore();
  const i18n = createI18n('en');
  await i18n.loadNamespaces('transfer');
  const t = (key, values?) => i18n.t(key, { replace: values, context: pluralForm(values?.count) }) as string;

  /** Everything that follows happens in a new organisation, whose root node has its name. */
  async function inNewOrganisation(name = `Org ${(organisations += 1)}`) {
    const { id } = await server.admin.post('/orgs/orgs/', { name });
    const send = bindSend(store.dispatch, id);
    const metadata = async (source): Promise<any> =>
      (await send(resourceApi(source.resource).metadata, { parameters: source.parameters })).actions;
    return {
      id,
      name,
      send,
      api: server.admin.in(id),
      /** Resolves once the preview is complete. `asCore` does without batches. */
      async preview(resource, file: string | Uint8Array, options: any = {}) {
        const { mode = 'create', asCore = false, parameters, clearsBlanks, complete } = options;
        const source = { resource, parameters };
        const { POST: fields } = await metadata(source);
        const titles = new Titles(resource, fields, WORDINGS);
        const read = SHEETS[resource].readsInventories ? readHosts : readTable;
        const table = await read(Uint8Array.from(Buffer.from(file as string)), { knownTitles: titles.known });
        const target = { source, sheet: SHEETS[resource], fields, send, t, takesBatches: !asCore, complete };
        const session = new ImportSession(target, table, titles, { mode, clearsBlanks });
        session.preview();
        await session.settled();
        if (session.state.failure) throw session.state.failure;
        return session;
      },
      async exported(resource, { asCore = false, parameters = undefined, exporter = {}, ...request } = {} as any) {
        const source = { resource, parameters };
        const { GET, POST } = await metadata(source);
        const { parts } = await exportFile(
          { source, fields: request.template ? POST : GET, format: 'csv', ...request },
          {
            send,
            organisation: id,
            isDownloadComplete: !asCore,
            signal: new AbortController().signal,
            onProgress() {},
            ...exporter,
          },
        );
        return Buffer.concat(parts);
      },
    };
  }
  return { inNewOrganisation, speak: (language) => void store.dispatch(preferencesChanged({ language })) };
}

export type Transfer = Awaited<ReturnType<typeof startTransfer>>;
export type Place = Awaited<ReturnType<Transfer['inNewOrganisation']>>;

export async function run(session: ImportSession) {
  session.start();
  await session.settled();
  return session.state;
}

/** For each row its problems, or else what it would do. */
export const verdicts = (session: ImportSession) =>
  session.rows.map((row) => {
    const problems = session.problemsOf(row);
    return Object.keys(problems).length > 0 ? problems : row.plan?.outcome;
  });
