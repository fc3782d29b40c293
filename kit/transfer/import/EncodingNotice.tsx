import { type ReactNode, useMemo } from 'react';
import { useText } from '../../text/useText';
import { Notice } from '../Notice';
import { encodingName } from './encodings';
import type { ImportSession } from './session';

const SAMPLE_LENGTH = 60;
const BEYOND_ASCII = /\P{ASCII}/u;

/** Text that another encoding would read differently. It may lie far below the rows in view. */
function sampleOf({ table, recognised, titles }: ImportSession): string | undefined {
  const tells = (cell: string, column: number): boolean =>
    BEYOND_ASCII.test(cell) && !titles.isSecret(recognised[column]);
  const cell = table.rows.find(({ cells }) => cells.some(tells))?.cells.find(tells);
  const start = Math.max(0, (cell?.search(BEYOND_ASCII) ?? 0) - SAMPLE_LENGTH / 2);
  return cell?.slice(start, start + SAMPLE_LENGTH);
}

export function EncodingNotice({ session }: { session: ImportSession }): ReactNode {
  const t = useText();
  const sample = useMemo(() => sampleOf(session), [session]);
  return (
    <Notice intent="warning">
      {t('transfer:import.encodingGuessed', { encoding: encodingName(session.table.encoding ?? '') })}
      {sample && ` ${t('transfer:import.encodingSample', { sample })}`}
    </Notice>
  );
}
