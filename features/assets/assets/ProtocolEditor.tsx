import { Button, Input, makeStyles, Select } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons/svg/add';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import type { ReactNode } from 'react';
import type { Row } from '@contract/api/json';
import { HOST_PROTOCOL_PORTS, HOST_PROTOCOLS, isHostProtocol, parseProtocolEntry } from '@contract/assets/protocols';
import type { FormField, InputProps } from '@kit/form/definition';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({
  root: { display: 'grid', justifyItems: 'start', gap: '6px' },
  row: { display: 'grid', gridTemplateColumns: '130px 110px auto', gap: '6px' },
});

const withUsualPort = (name: string): string => `${name}/${isHostProtocol(name) ? HOST_PROTOCOL_PORTS[name] : ''}`;

function ProtocolEditor({ value, onChange, control }: InputProps<string[]>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const entries = value ?? [];
  const unused = HOST_PROTOCOLS.filter((name) => !entries.some((entry) => entry.startsWith(`${name}/`)));
  const [next] = unused;
  return (
    <div
      className={styles.root}
      role="group"
      aria-labelledby={control['aria-labelledby']}
      aria-describedby={control['aria-describedby']}
    >
      {entries.map((entry, index) => {
        const [name = '', ...port] = entry.split('/');
        return (
          <div key={index} className={styles.row}>
            <Select
              aria-label={t('assets:protocol.name', { number: index + 1 })}
              value={name}
              onChange={(_, data) => onChange(entries.with(index, withUsualPort(data.value)))}
            >
              {[name, ...unused].map((option) => (
                <option key={option}>{option}</option>
              ))}
            </Select>
            <Input
              aria-label={t('assets:protocol.port', { name })}
              aria-invalid={!parseProtocolEntry(entry)}
              inputMode="numeric"
              value={port.join('/')}
              onChange={(_, data) => onChange(entries.with(index, `${name}/${data.value.trim()}`))}
            />
            {entries.length > 1 && (
              <Button
                appearance="subtle"
                icon={<DismissRegular />}
                aria-label={t('removeNamed', { name })}
                onClick={() => onChange(entries.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
      {next && (
        <Button
          appearance="subtle"
          size="small"
          icon={<AddRegular />}
          onClick={() => onChange([...entries, withUsualPort(next)])}
        >
          {t('assets:protocol.add')}
        </Button>
      )}
    </div>
  );
}

/** Checked here as well as on the server, because a core accepts any port. */
export const protocolsField: FormField<Row, 'protocols', string[]> = {
  field: 'protocols',
  input: ProtocolEditor,
  validate: (value) => (value.every(parseProtocolEntry) ? undefined : 'form.port'),
};
