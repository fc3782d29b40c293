import { Checkbox, makeStyles, Select } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { type Dialect, SEPARATORS, type Table } from '@spreadsheets/reading/table';
import { useText } from '../../text/useText';
import { encodingName, encodingsWith } from './encodings';

const useStyles = makeStyles({ choice: { display: 'inline-flex', alignItems: 'center', gap: '6px' } });

const SEPARATOR_NAMES = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'bar' } as const;

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: readonly (readonly [value: string, text: string])[];
  isDisabled: boolean;
  onChange: (value: string) => void;
}

function InlineChoice({ label, value, options, isDisabled, onChange }: ChoiceProps): ReactNode {
  return (
    <label className={useStyles().choice}>
      {label}
      <Select size="small" value={value ?? ''} disabled={isDisabled} onChange={(_, data) => onChange(data.value)}>
        {value === undefined && <option value="" disabled />}
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </Select>
    </label>
  );
}

interface DialectBarProps {
  dialect: Dialect & Pick<Table, 'sheets' | 'inventory'>;
  /** Whether to ask if the first row holds titles at all. */
  doubtsTitles: boolean;
  isDisabled: boolean;
  onChange: (change: Dialect) => void;
}

/** How the file was read, and the way to have it read otherwise. */
export function DialectBar({ dialect, doubtsTitles, isDisabled, onChange }: DialectBarProps): ReactNode {
  const t = useText();
  const { encoding, separator, sheet, sheets, inventory, hasNoTitles = false } = dialect;
  return (
    <>
      {sheets ? (
        sheets.length > 1 && (
          <InlineChoice
            label={t('transfer:sheet')}
            value={sheet}
            options={sheets.map((name) => [name, name])}
            isDisabled={isDisabled}
            onChange={(name) => onChange({ sheet: name })}
          />
        )
      ) : (
        <>
          <InlineChoice
            label={t('transfer:encoding')}
            value={encoding}
            options={encodingsWith(encoding).map((name) => [name, encodingName(name)])}
            isDisabled={isDisabled}
            onChange={(name) => onChange({ encoding: name })}
          />
          {inventory ? (
            t(`transfer:inventory.${inventory.format}`)
          ) : (
            <InlineChoice
              label={t('transfer:separator')}
              value={separator}
              options={SEPARATORS.map((mark) => [mark, t(`transfer:separator.${SEPARATOR_NAMES[mark]}`)])}
              isDisabled={isDisabled}
              onChange={(mark) => onChange({ separator: mark })}
            />
          )}
        </>
      )}
      {doubtsTitles && (
        <Checkbox
          label={t('transfer:import.noTitles')}
          checked={hasNoTitles}
          disabled={isDisabled}
          onChange={(_, { checked }) => onChange({ hasNoTitles: checked === true })}
        />
      )}
    </>
  );
}
