import type { Translate } from '../../../engine/requests/texts';
import type { Fault } from './faults';

const LONGEST_ID = 64;

/** A forged time may be any number. */
export function timeText(time: number): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? '?' : `${date.toISOString().slice(0, -5).replace('T', ' ')} UTC`;
}

/** A forged id or file name may hold what a terminal would obey. */
const printable = (text: string): string => text.replace(/\p{C}/gu, '?');

export function faultText({ problem, kind, id = '', time, position = 0, cause = '' }: Fault, t: Translate): string {
  const values = {
    what: t(`trail.kind.${kind ?? 'trail'}`),
    id: printable(id.slice(0, LONGEST_ID)),
    position,
    cause: printable(cause),
  };
  const text = t(`trail.fault.${problem}`, values);
  return time === undefined ? text : t('trail.dated', { text, time: timeText(time) });
}
