import { type ReactNode, useRef, useState } from 'react';
import { HOUR } from '@contract/tickets/limits';
import type { TicketRow } from '@contract/tickets/tickets';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { useText } from '@kit/text/useText';
import { readableName } from '@kit/values/NameParts';
import { OTHER_PERIOD, periodInput, PERIODS } from '../period';
import { instantOf } from '../times';
import { cutDown, type Cuts } from './terms';

function definitionFor({ meta }: TicketRow): FormDefinition<Cuts & { _period: number | string }> {
  const timeOf = (value: string | undefined): number => instantOf(value, undefined);
  const start = (): number => Math.max(Date.now(), timeOf(meta.apply_date_start));
  const end = timeOf(meta.apply_date_expired);
  const hosts = (meta.apply_assets ?? []).map((value, place) => ({
    value,
    display_name: readableName(meta.apply_assets_display?.[place] ?? ''),
  }));
  const shorter = (): number[] => PERIODS.filter((hours) => start() + hours * HOUR < end);
  return {
    groups: [
      {
        fields: [
          {
            field: '_period',
            isLocal: true,
            title: 'tickets:period',
            metadata: { type: 'choice' },
            initial: OTHER_PERIOD,
            input: periodInput(shorter, 'tickets:cuts.asRequested'),
            affects: (hours: unknown) => ({
              apply_date_expired:
                typeof hours === 'number' ? new Date(start() + hours * HOUR).toISOString() : meta.apply_date_expired,
            }),
          },
          {
            field: 'apply_date_expired',
            title: 'tickets:until',
            metadata: { type: 'datetime', required: true },
            initial: meta.apply_date_expired,
            affects: () => ({ _period: null }),
            validate(chosen) {
              if (timeOf(chosen) > end) return 'tickets:cuts.notLonger';
              return timeOf(chosen) <= start() ? 'tickets:cuts.tooEarly' : undefined;
            },
          },
          {
            field: 'apply_assets',
            title: 'navigation:assets',
            hint: 'tickets:cuts.hostsHint',
            metadata: { type: 'multiple choice', required: true, choices: hosts },
            initial: meta.apply_assets,
            when: () => hosts.length > 1,
          },
        ],
      },
    ],
  };
}

/** Only collects the cuts. The confirmation that follows says what they leave. */
export function CutsDialog({ ticket, onClose }: { ticket: TicketRow; onClose: (cuts?: Cuts) => void }): ReactNode {
  const t = useText();
  const [definition] = useState(() => definitionFor(cutDown(ticket)));
  const chosen = useRef<Cuts>(undefined);
  return (
    <FormDialog
      title={t('tickets:cuts.title', { name: ticket.title })}
      mode="new"
      definition={definition}
      confirm="tickets:cuts.next"
      onSubmit={({ apply_assets: hosts, apply_date_expired: end }) => {
        const isShorter = end !== cutDown(ticket).meta.apply_date_expired;
        chosen.current = { apply_assets: hosts ?? undefined, apply_date_expired: isShorter && end ? end : undefined };
        return Promise.resolve();
      }}
      onClose={(isSaved) => onClose(isSaved ? chosen.current : undefined)}
    />
  );
}
