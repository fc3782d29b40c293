import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { TRUNCATE } from '../ui/layout';

/** The API's fields that word a record as `Name(username)` or `host(address)`. */
const WIRE_NAMES =
  /^(users?|asset|system_?users?|admin_user|change_by|applicant|joiner|run_as|assignees|hosts)(_display)?$/;
const TICKET_WIRE_NAMES = /^meta\.apply_(login_|run_)?(user|asset|system_user)(s_display)?$|^step\.\w+_display$/;

const useStyles = makeStyles({
  root: { display: 'flex', flexWrap: 'wrap', columnGap: '6px', minWidth: 0 },
  name: { ...TRUNCATE, whiteSpace: 'inherit' },
  detail: { color: tokens.colorNeutralForeground3 },
});

export const holdsWireName = (field: string): boolean => WIRE_NAMES.test(field) || TICKET_WIRE_NAMES.test(field);

/** Such a field may hold several, joined by commas. */
export const holdsSeveral = (field: string): boolean => /(users|assignees|hosts)(_display)?$/.test(field);

/** The second part is left out where it adds nothing, as in `root(root)` or `deploy(*)`. */
export function partsOfName(text: string): [name: string, detail?: string] {
  const [, name, detail] = /^(.*\S)\(([^()]*)\)$/.exec(text) ?? [];
  if (!name) return [text];
  return detail && detail !== name && detail !== '*' ? [name, detail] : [name];
}

/** For where only text fits. */
export const readableName = (text: string): string => partsOfName(text).join(' · ');

export const readableNames = (joined: string): string => joined.split(', ').map(readableName).join(', ');

/** A name, with its username or address quietly beside it. */
export function NameParts({ text }: { text: string }): ReactNode {
  const styles = useStyles();
  const [name, detail] = partsOfName(text);
  return (
    <span data-parts className={styles.root} title={readableName(text)}>
      <span data-whole className={styles.name}>
        {name}
      </span>
      {detail && ' '}
      {detail && <span className={styles.detail}>{detail}</span>}
    </span>
  );
}
