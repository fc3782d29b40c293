import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Language } from '@contract/text/language';
import type { Context } from '../../engine/requests/context';
import { announce } from '../../engine/work/events';
import type { Fact, Notice, Wording } from './notices';

/** The first three names are a core's. */
export const ALERT_TYPES = [
  'CommandAlertMessage',
  'CommandExecutionAlert',
  'ServerPerformanceMessage',
  'LockoutAlert',
  'HostKeyAlert',
  'NewAdminAlert',
  'EmergencyAlert',
  'RotationAlert',
  'BackupAlert',
  'VerificationAlert',
  'DestinationAlert',
] as const;

export type AlertType = (typeof ALERT_TYPES)[number];

export interface Alert {
  type: AlertType;
  notices: Record<Language, Notice>;
  /** The ids of those who are told and mailed, whatever they subscribe to. Such an alert is never held back. */
  responsible?: readonly string[];
}

declare module '../../engine/work/events' {
  interface DomainEvents {
    alertRaised: Alert;
  }
}

const LONGEST_FACT = 1000;

/** Masked first, since a credential that has been cut in two may have lost its shape. */
function fitToLeave([label, value]: Fact): Fact {
  const characters = Array.from(maskCredentials(value));
  return [label, characters.slice(0, LONGEST_FACT).join('') + (characters.length > LONGEST_FACT ? '…' : '')];
}

export function wordAlert(context: Context, type: AlertType, wording: Wording): Alert {
  const inLanguage = (language: Language): Notice => {
    const notice = wording(context.speaking(language));
    return { ...notice, facts: notice.facts?.map(fitToLeave) };
  };
  return { type, notices: { en: inLanguage('en'), cn: inLanguage('cn') } };
}

/** Tells the type's subscribers and the team's other tools, with the transaction that it is called in. */
export function raiseAlert(context: Context, type: AlertType, wording: Wording): void {
  announce(context, 'alertRaised', wordAlert(context, type, wording));
}

export function raiseEmergency(context: Context, responsible: readonly string[], wording: Wording): void {
  announce(context, 'alertRaised', { ...wordAlert(context, 'EmergencyAlert', wording), responsible });
}
