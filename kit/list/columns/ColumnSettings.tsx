import { Button, Checkbox, Input, makeStyles, ToggleButton, tokens } from '@fluentui/react-components';
import { ArrowDownRegular } from '@fluentui/react-icons/svg/arrow-down';
import { ArrowUpRegular } from '@fluentui/react-icons/svg/arrow-up';
import { PinFilled, PinRegular } from '@fluentui/react-icons/svg/pin';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { useText } from '../../text/useText';
import { Modal } from '../../ui/Modal';
import type { TableColumn } from '../table/model';
import { type Arrange, settingsOf } from './arrangement';
import { LEAST_WIDTH } from './widths';

const GREATEST_WIDTH = 2000;

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyleType: 'none' },
  column: {
    display: 'flex',
    alignItems: 'center',
    gap: '2px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
  },
  name: { marginRight: 'auto' },
  width: { width: '88px', marginRight: '4px' },
});

interface ColumnSettingsProps {
  initial: readonly TableColumn[];
  onArrange: Arrange;
  onClose: () => void;
}

/** All that dragging a header does, and pinning, for the keyboard too. Each change shows at once. */
export default function ColumnSettings({ initial, onArrange, onClose }: ColumnSettingsProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [columns, setColumns] = useState(initial);
  const store = (next: TableColumn[]): void => {
    setColumns(next);
    onArrange(settingsOf(next));
  };
  const edit = (index: number, changes: Partial<TableColumn>): void =>
    store(columns.map((column, each) => (each === index ? { ...column, ...changes } : column)));
  const move = (index: number, step: number, button: HTMLElement): void => {
    flushSync(() => store(columns.toSpliced(index, 1).toSpliced(index + step, 0, ...columns.slice(index, index + 1))));
    // Moving an element takes the focus from it.
    button.focus();
  };
  const buttons = (
    <>
      <Button appearance="primary" onClick={() => onClose()}>
        {t('close')}
      </Button>
      <Button
        onClick={() => {
          onArrange();
          onClose();
        }}
      >
        {t('list.resetColumns')}
      </Button>
    </>
  );
  return (
    <Modal title={t('list.columns')} size="medium" buttons={buttons} onClose={onClose}>
      <ul className={styles.list}>
        {columns.map((column, index) => {
          const { field, isVisible, isLocked, isPinned, chosenWidth, label: name } = column;
          const look = { appearance: 'subtle', size: 'small' } as const;
          return (
            <li key={field} className={styles.column}>
              <Checkbox
                className={styles.name}
                label={name}
                checked={isVisible}
                disabled={isLocked}
                onChange={() => edit(index, { isVisible: !isVisible })}
              />
              {isVisible && (
                <>
                  <Input
                    className={styles.width}
                    size="small"
                    type="number"
                    min={LEAST_WIDTH}
                    max={GREATEST_WIDTH}
                    step={10}
                    aria-label={t('columns.width', { name })}
                    placeholder={t('columns.automatic')}
                    defaultValue={String(chosenWidth ?? '')}
                    onChange={(_, { value }) =>
                      edit(index, {
                        chosenWidth: value ? Math.min(GREATEST_WIDTH, Math.max(LEAST_WIDTH, Number(value))) : undefined,
                      })
                    }
                  />
                  <ToggleButton
                    {...look}
                    checked={isPinned}
                    icon={isPinned ? <PinFilled /> : <PinRegular />}
                    aria-label={t('columns.pin', { name })}
                    onClick={() => edit(index, { isPinned: !isPinned })}
                  />
                  <Button
                    {...look}
                    icon={<ArrowUpRegular />}
                    aria-label={t('columns.earlier', { name })}
                    disabledFocusable={index === 0}
                    data-repeats
                    onClick={({ currentTarget }) => move(index, -1, currentTarget)}
                  />
                  <Button
                    {...look}
                    icon={<ArrowDownRegular />}
                    aria-label={t('columns.later', { name })}
                    disabledFocusable={index === columns.length - 1}
                    data-repeats
                    onClick={({ currentTarget }) => move(index, 1, currentTarget)}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
    </Modal>
  );
}
