import { makeStyles } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons/svg/search';
import { type ReactNode, type RefObject, useContext, useRef } from 'react';
import { CommandButton } from '../../commands/CommandControls';
import { type Command, LayerContext } from '../../commands/commandRegistry';
import { useText } from '../../text/useText';
import { PHONE } from '../../ui/layout';
import type { TableHandle } from '../table/Table';

const useStyles = makeStyles({
  root: { flex: 1, minWidth: 0, minHeight: '320px', display: 'flex', flexDirection: 'column' },
  toolbar: { display: 'flex', flexWrap: 'wrap', alignItems: 'flex-start', gap: '8px', marginBottom: '6px' },
  buttons: { display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', gap: '6px', marginLeft: 'auto' },
  tools: { display: 'flex', gap: '6px', [PHONE]: { gap: 0 } },
});

interface SearchFocus {
  inputRef: RefObject<HTMLInputElement | null>;
  tableRef: RefObject<TableHandle | null>;
  searchCommand: Command;
  /** Hands the keyboard back to the rows. In a dialog with no rows to go to, Escape is left to close it. */
  leaveSearch: (() => void) | undefined;
}

/** Takes the keyboard between a list's search and its rows. */
export function useSearchFocus(hasRows: boolean): SearchFocus {
  const t = useText();
  const inputRef = useRef<HTMLInputElement>(null);
  const tableRef = useRef<TableHandle>(null);
  const leave = (): void => {
    inputRef.current?.blur();
    tableRef.current?.focus();
  };
  return {
    inputRef,
    tableRef,
    searchCommand: {
      id: 'search',
      title: t('list.search'),
      icon: <SearchRegular />,
      keys: '/',
      run: () => inputRef.current?.focus(),
    },
    leaveSearch: useContext(LayerContext) === undefined || hasRows ? leave : undefined,
  };
}

interface ListFrameProps {
  search: ReactNode;
  /** Shown as icons. */
  tools: readonly Command[];
  buttons?: ReactNode;
  children: ReactNode;
}

/** One row with the search and the actions, above the table. */
export function ListFrame({ search, tools, buttons, children }: ListFrameProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <div className={styles.root}>
      <div className={styles.toolbar}>
        {search}
        <div className={styles.buttons} role="group" aria-label={t('list.toolbar')}>
          <div className={styles.tools}>
            {tools.map((command) => (
              <CommandButton key={command.id} command={command} appearance="subtle" iconOnly />
            ))}
          </div>
          {buttons}
        </div>
      </div>
      {children}
    </div>
  );
}
