import { Button, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { ArrowClockwiseRegular } from '@fluentui/react-icons/svg/arrow-clockwise';
import { DatabaseRegular } from '@fluentui/react-icons/svg/database';
import { WarningFilled } from '@fluentui/react-icons/svg/warning';
import { type ReactNode, useContext } from 'react';
import type { StorageItem } from '@contract/endpoints/sessions';
import { TRUNCATE } from '@kit/ui/layout';
import { SideToggleContext } from '@kit/ui/SplitView';
import { useTools } from '@kit/ui/useTools';

const useStyles = makeStyles({
  header: { display: 'flex', alignItems: 'center', marginBottom: '4px' },
  title: { ...TRUNCATE, flex: 1, fontWeight: tokens.fontWeightSemibold },
  item: { justifyContent: 'flex-start', fontWeight: tokens.fontWeightRegular },
  selected: { backgroundColor: tokens.colorBrandBackground2, color: tokens.colorBrandForeground2 },
  name: { ...TRUNCATE, flex: 1, textAlign: 'left' },
  count: { fontSize: tokens.fontSizeBase200, fontVariantNumeric: 'tabular-nums' },
});

interface StorageTreeProps {
  items: readonly StorageItem[];
  selectedId: string;
  onSelect: (id: string) => void;
  onRefresh: () => void;
}

/** It is one level deep, so each storage is a plain button under the root's name. */
export function StorageTree({ items, selectedId, onSelect, onRefresh }: StorageTreeProps): ReactNode {
  const styles = useStyles();
  const { t, notify } = useTools();
  const toggle = useContext(SideToggleContext);
  return (
    <>
      <div className={styles.header}>
        <span className={styles.title}>{t('navigation:commandStorages')}</span>
        <Button
          appearance="subtle"
          icon={<ArrowClockwiseRegular />}
          aria-label={t('tree.refresh')}
          onClick={onRefresh}
        />
        {toggle}
      </div>
      {items
        .filter(({ valid }) => valid !== undefined)
        .map(({ id, name, title, valid }) => (
          <Button
            key={id}
            appearance="subtle"
            className={mergeClasses(styles.item, id === selectedId && styles.selected)}
            icon={valid ? <DatabaseRegular /> : <WarningFilled />}
            aria-pressed={id === selectedId}
            onClick={() =>
              valid ? onSelect(id) : notify({ intent: 'error', text: t('sessions:storage.unreachable') })
            }
          >
            <span className={styles.name}>{title}</span>
            <span className={styles.count}>{valid ? /\((\d+)\)$/.exec(name)?.[1] : t('sessions:storage.down')}</span>
          </Button>
        ))}
    </>
  );
}
