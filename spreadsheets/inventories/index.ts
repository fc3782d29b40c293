import { foldTitle } from '../columnNames';
import { FileProblem } from '../problems';
import { isWorkbook, readTable } from '../reading';
import type { ReadingOptions, Table } from '../reading/table';
import { decodeText, readText, withPlainLines } from '../reading/text';
import { detectFormat } from './detect';
import { type Host, type InventoryFormat, LeftOut, toHostTable } from './inventory';

/** A format's code and its libraries load once a file of it has come. */
async function hostsIn(text: string, format: InventoryFormat, leftOut: LeftOut): Promise<Host[]> {
  if (format === 'sshConfig') return (await import('./sshConfig')).readSshConfig(text, leftOut);
  const groups =
    format === 'ansibleIni'
      ? (await import('./ansibleIni')).readAnsibleIni(text)
      : (await import('./ansibleYaml')).readAnsibleYaml(text, leftOut);
  return (await import('./ansibleHosts')).ansibleHosts(groups, leftOut);
}

/** Reads a sheet, an ssh config or an Ansible inventory. Pasted text has no name. */
export async function readHosts(bytes: Uint8Array, options: ReadingOptions, name?: string): Promise<Table> {
  if (isWorkbook(bytes)) return readTable(bytes, options);
  const { text: decoded, ...detection } = decodeText(bytes, options);
  const text = withPlainLines(decoded).replace(/^```\w*$/gm, '');
  const isNamedAsSheet = /\.(csv|tsv|xlsx)$/i.test(name ?? '');
  const format = options.hasNoTitles ? undefined : detectFormat(text, options.knownTitles, isNamedAsSheet);
  if (format) {
    const leftOut = new LeftOut();
    return { ...toHostTable(format, await hostsIn(text, format, leftOut), leftOut), ...detection };
  }
  if (name === undefined || isNamedAsSheet || !text.trim()) return { ...readText(decoded, options), ...detection };
  // Any other file from beside an inventory may be a key, or full of passwords, and a preview would show it.
  const words = new Set(
    text
      .slice(0, 10_000)
      .split(/[,;|\t\n"]/)
      .map(foldTitle),
  );
  if (!options.knownTitles.some((title) => words.has(title))) throw new FileProblem('hostsType');
  return { ...readText(decoded, options), ...detection };
}
