import { Button, makeStyles } from '@fluentui/react-components';
import { type ReactNode, useLayoutEffect } from 'react';
import { isObject, type Row } from '@contract/api/json';
import { keyOf } from '@contract/endpoints';
import type { AssetRow } from '@contract/endpoints/assets';
import { CommandScope } from '@kit/commands/CommandScope';
import { type Picker, pickerOf } from '@kit/form/inputs/picker';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useTableKey, useTableQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import type { Tools } from '@kit/ui/useTools';
import { DisplayValue } from '@kit/values/basicFormatters';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { rowsTicked, selectTicks } from '@store/tables';
import { NodeFilter, useTreeChoice } from '../nodes/NodeFilter';

const source = { resource: 'assets' } as const;

const definition: ListDefinition<AssetRow> = {
  id: 'assetPicker',
  columns: [{ field: 'hostname', cell: DisplayValue }, 'ip', 'platform', 'protocols'],
  pageParameters: ['node'],
};

const useStyles = makeStyles({ body: { display: 'flex', height: 'min(62vh, 640px)', minHeight: '320px' } });

interface AssetBrowserProps {
  title: string;
  initial: readonly string[];
  onClose: (assets?: Row[]) => void;
}

/** Ticks last across pages, searches and nodes. */
function AssetBrowser({ title, initial, onClose }: AssetBrowserProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const table = useTableKey(definition.id);
  const choice = useTreeChoice(useTableQuery(table));
  const ticked = useAppSelector((state) => selectTicks(state, table))
    .map(({ row }) => row)
    .filter(isObject);
  useLayoutEffect(() => {
    dispatch(rowsTicked({ table, ticks: initial.map((id) => ({ key: id, row: { id } })) }));
  }, [dispatch, initial, table]);
  const confirm = {
    id: 'confirm',
    title: t('assets:picker.use', { count: ticked.length }),
    keys: 'mod+enter',
    run: () => onClose(ticked),
  };
  const buttons = (
    <>
      <Button appearance="primary" onClick={confirm.run}>
        {confirm.title}
      </Button>
      <Button onClick={() => onClose()}>{t('cancel')}</Button>
    </>
  );
  return (
    <Modal title={title} size="wide" buttons={buttons} onClose={() => onClose()}>
      <CommandScope title={title} rank="page" commands={[confirm]} />
      <div className={styles.body}>
        <ResourceList
          source={source}
          definition={definition}
          subset={{ ...source, parameters: { node_id: choice.node } }}
          picker={table}
          side={<NodeFilter choice={choice} />}
        />
      </div>
    </Modal>
  );
}

export function tickAssets(
  initial: readonly string[],
  { dialogs, t }: Tools,
  title = t('assets:picker.title'),
): Promise<Row[] | undefined> {
  return dialogs.open<Row[]>((close) => <AssetBrowser title={title} initial={initial} onClose={close} />);
}

const assetName = ({ hostname, ip }: AssetRow): string => `${hostname}(${ip})`;

export const assetPicker: Picker = {
  ...pickerOf({ ...source, parameters: { fields_size: 'mini' } }, assetName),
  browse: async (initial, tools) => (await tickAssets(initial, tools))?.map((asset) => keyOf('assets', asset)),
};
