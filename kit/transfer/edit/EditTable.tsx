import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useState } from 'react';
import type { ResourceName } from '@contract/endpoints';
import type { FieldMap } from '@contract/api/metadata';
import { idsIn } from '@spreadsheets/columns';
import { relationsOf } from '@spreadsheets/sheets';
import type { Send } from '@store/send';
import { useTools } from '../../ui/useTools';
import { Status, type Tone } from '../../values/basicFormatters';
import { Change } from '../Change';
import { Directories } from '../directory';
import { showValue } from '../showValue';
import type { Patch } from './patching';

const ROWS_A_STEP = 20;

const useStyles = makeStyles({
  table: {
    width: '100%',
    tableLayout: 'fixed',
    borderCollapse: 'collapse',
    overflowWrap: 'anywhere',
    '& th, & td': {
      padding: '6px 8px 6px 0',
      textAlign: 'left',
      verticalAlign: 'top',
      fontWeight: tokens.fontWeightRegular,
      borderTop: `1px solid ${tokens.colorNeutralStroke3}`,
    },
    '& th': { width: '32%' },
    '& caption': { textAlign: 'left', paddingBottom: '6px', fontWeight: tokens.fontWeightSemibold },
  },
  quiet: { color: tokens.colorNeutralForeground3 },
});

export interface EditLine {
  id: string;
  name: string;
  patch?: Patch;
  status?: { tone: Tone; text: string };
  /** Why it failed. */
  cause?: string;
}

interface EditTableProps {
  caption: string;
  resource: ResourceName;
  fields: FieldMap;
  lines: readonly EditLine[];
  send: Send;
}

/** What each record would get, or what became of it. */
export function EditTable({ caption, resource, fields, lines, send }: EditTableProps): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const [count, setCount] = useState(ROWS_A_STEP);
  const [directories] = useState(() => new Directories(send));
  const shown = lines.slice(0, count);
  const wanted = JSON.stringify(
    Object.entries(relationsOf(resource))
      .filter(([, { by }]) => !by)
      .map(([name, relation]) => [
        relation.resource,
        shown.flatMap(({ patch }) => [...idsIn(patch?.before[name]), ...idsIn(patch?.after[name])]),
      ]),
  );
  const [loaded, setLoaded] = useState<string>();
  useEffect(() => {
    const stopper = new AbortController();
    const loads = (JSON.parse(wanted) as [ResourceName, string[]][]).map(([related, ids]) =>
      directories.of(related).load(ids, stopper.signal),
    );
    // A name that does not load shows as its id.
    void Promise.allSettled(loads).then(() => stopper.signal.aborted || setLoaded(wanted));
    return () => stopper.abort();
  }, [directories, wanted]);
  const nameOf = (related: ResourceName, id: string): string =>
    loaded === wanted || directories.of(related).index.rows.has(id) ? directories.nameOf(related, id) : '…';

  return (
    <div>
      <table className={styles.table}>
        <caption>{caption}</caption>
        <tbody>
          {shown.map(({ id, name: recordName, patch, status, cause }) => (
            <tr key={id}>
              <th scope="row">{recordName}</th>
              <td>
                {status && <Status tone={status.tone}>{status.text}</Status>}
                {cause && <div>{cause}</div>}
                {!patch && !status && <span className={styles.quiet}>{t('transfer:outcome.same')}</span>}
                {Object.keys(patch?.after ?? {}).map((name) => {
                  const place = { resource, name, field: fields[name] };
                  return (
                    <div key={name}>
                      <span className={styles.quiet}>
                        {t('pair', { name: fields[name]?.label ?? name, value: '' })}
                      </span>
                      <Change
                        before={showValue(tools, place, patch?.before[name], nameOf)}
                        after={showValue(tools, place, patch?.after[name], nameOf)}
                      />
                    </div>
                  );
                })}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {lines.length > count && (
        <Link onClick={() => setCount(count + 5 * ROWS_A_STEP)}>{t('andMore', { count: lines.length - count })}</Link>
      )}
    </div>
  );
}
