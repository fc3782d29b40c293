import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ChevronDownRegular } from '@fluentui/react-icons/svg/chevron-down';
import { ChevronRightRegular } from '@fluentui/react-icons/svg/chevron-right';
import type { CustomCellRendererProps } from 'ag-grid-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { nameOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { useText } from '../../text/useText';
import { useEnclosingList } from './gridParts';
import { ROW_HEIGHT } from './gridTheme';

const useStyles = makeStyles({
  // The community grid has no detail rows, so the row grows and this hangs out of its cell into the new space.
  panel: {
    position: 'absolute',
    top: `${ROW_HEIGHT - 2}px`,
    left: 0,
    width: 'calc(100cqw - 96px)',
    padding: '4px 0 8px 40px',
    whiteSpace: 'normal',
    userSelect: 'text',
    color: tokens.colorNeutralForeground1,
  },
});

export function RowExpander({ data: row, node, api }: CustomCellRendererProps<Row>): ReactNode {
  const { definition, source } = useEnclosingList();
  const styles = useStyles();
  const t = useText();
  const [isOpen, setOpen] = useState((node.rowHeight ?? 0) > ROW_HEIGHT);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const height = ROW_HEIGHT + (panel.current?.offsetHeight ?? 0);
    if (node.rowHeight === height) return;
    node.setRowHeight(height);
    api.onRowHeightChanged();
  });
  const Content = definition.expanded;
  if (!row || !Content) return null;
  return (
    <>
      <Button
        appearance="transparent"
        size="small"
        tabIndex={-1}
        icon={isOpen ? <ChevronDownRegular /> : <ChevronRightRegular />}
        aria-label={t('list.expand', { name: nameOf(source.resource, row) })}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      />
      {isOpen && (
        <div ref={panel} className={styles.panel}>
          <Content row={row} />
        </div>
      )}
    </>
  );
}
