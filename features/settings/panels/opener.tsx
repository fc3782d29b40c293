import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { valueText } from '@contract/api/json';
import type { InputProps } from '@kit/form/definition';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';
import { openPanel } from '../PanelForms';
import { type Panel, placeholder, type SettingField } from './panel';

const useStyles = makeStyles({ row: { display: 'flex', alignItems: 'center', gap: '12px', minWidth: 0 } });

/** The setting that sums a dialog up: its switch, or a text that is empty until it has been set up. */
interface Summary {
  category: string;
  field: string;
}

/** A row with a button that opens a dialog. */
export function opener(panel: Panel, summary?: Summary): SettingField {
  function Opener({ label, control }: InputProps): ReactNode {
    const styles = useStyles();
    const tools = useTools();
    const { t } = tools;
    const { data } = useOperation('settings', { category: summary?.category }, summary !== undefined);
    const value = summary && data?.[summary.field];
    const action = t(summary && !value ? 'settings:setUp' : 'settings:change');
    const status = typeof value === 'boolean' ? t(value ? 'settings:on' : 'settings:off') : valueText(value);
    return (
      <div className={styles.row}>
        <Button
          id={control.id}
          aria-label={t('pair', { name: label, value: action })}
          onClick={() => void openPanel(panel, tools)}
        >
          {action}
        </Button>
        {summary && data && <Status tone={value ? 'good' : 'off'}>{status || t('settings:notSet')}</Status>}
      </div>
    );
  }
  return { ...placeholder(panel.title.replace(/^.*\./, ''), Opener), title: panel.title, opens: panel };
}
