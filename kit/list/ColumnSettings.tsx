import { Button, Checkbox, makeStyles } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { useAppDispatch } from '@store/hooks';
import { tableChanged, type TableSettings } from '@store/tableConfig';
import { useText } from '../text/useText';
import { Modal } from '../ui/Modal';
import { labelOf } from '../values/fieldValue';
import type { List } from './useList';

const useStyles = makeStyles({
  grid: { display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(180px, 1fr))' },
});

export function ColumnSettings({
  list: { columns, definition, fields },
  onClose,
}: {
  list: List;
  onClose: () => void;
}): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const [shown, setShown] = useState(columns.filter(({ isVisible }) => isVisible).map(({ field }) => field));
  const store = (settings?: TableSettings): void => void dispatch(tableChanged({ id: definition.id, settings }));
  const toggle = (field: string): void => {
    const next = shown.includes(field) ? shown.filter((name) => name !== field) : [...shown, field];
    setShown(next);
    store({ showColumns: [...next, 'actions'] });
  };
  const buttons = (
    <>
      <Button appearance="primary" onClick={() => onClose()}>
        {t('close')}
      </Button>
      <Button
        onClick={() => {
          store();
          onClose();
        }}
      >
        {t('list.resetColumns')}
      </Button>
    </>
  );
  return (
    <Modal title={t('list.columns')} size="medium" buttons={buttons} onClose={onClose}>
      <div className={styles.grid}>
        {columns.map((column) => (
          <Checkbox
            key={column.field}
            label={labelOf(column, fields, t)}
            checked={shown.includes(column.field)}
            disabled={column.isLocked}
            onChange={() => toggle(column.field)}
          />
        ))}
      </div>
    </Modal>
  );
}
