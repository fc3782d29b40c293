import { Button } from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons/svg/more-horizontal';
import { type ReactNode, useContext } from 'react';
import { useParams } from 'react-router-dom';
import type { AnyRow } from '@contract/api/fieldPaths';
import { nameOf, type ResourceName, type RowOf } from '@contract/endpoints';
import { useMetadata, useRecord } from '@store/hooks';
import type { Source } from '@store/send';
import { type Action, alsoBlocked } from '../actions/action';
import { needsOrganisation } from '../actions/standard';
import { useActions } from '../actions/useActions';
import { useExtraActions } from '../actions/useExtraActions';
import { CommandButton, CommandMenu } from '../commands/CommandControls';
import { CommandScope } from '../commands/CommandScope';
import { PageContext } from '../registry/catalogue';
import type { MessageKey } from '../text/useText';
import { PageFrame, useGoBack, usePageTitle } from '../ui/PageFrame';
import { LoadFailure, Loading } from '../ui/Placeholder';
import { Tabs } from '../ui/Tabs';
import { useTools } from '../ui/useTools';
import { RecordContext, type RecordPart } from './record';

const HEADER_BUTTONS = ['update', 'remove'];

/** With the cursor on a row of some tab, Delete means that row. It must not reach the page's own record. */
const isOutsideRows = ({ target }: KeyboardEvent): boolean =>
  !(target instanceof Element && target.closest('[role="gridcell"]'));

export interface DetailTab<Item = AnyRow> {
  /** The value of `activeTab`. Mails link to these, so released keys never change. */
  key: string;
  title: MessageKey;
  when?(record: Item): boolean;
  content: RecordPart<Item>;
}

export interface DetailDefinition<Item = AnyRow> {
  /** Other features' tabs follow these. */
  tabs: readonly DetailTab<Item>[];
  /** The record's name in the title, where its name field alone says too little. */
  name?: (record: Item) => string;
}

interface DetailPageProps<Name extends ResourceName = ResourceName> {
  source: Source<Name>;
  definition: NoInfer<DetailDefinition<RowOf<Name>>>;
  actions?: NoInfer<readonly Action<RowOf<Name>>[]>;
}

export function DetailPage<Name extends ResourceName>(props: DetailPageProps<Name>): ReactNode;
export function DetailPage({ source, definition, actions: ownActions }: DetailPageProps): ReactNode {
  const { actions } = useExtraActions(source.resource, ownActions);
  const { id = '' } = useParams();
  const { catalogue, navigate, t } = useTools();
  const pageTitle = usePageTitle();
  const goBack = useGoBack();
  const parent = useContext(PageContext)?.parent;
  const toList = (): void => void navigate(catalogue.linkToPage(parent ?? '') ?? '/', { replace: true });
  const loaded = useRecord(source, id);
  const metadata = useMetadata({
    resource: source.resource,
    parameters: { ...source.parameters, draw: 1, display: 1 },
  });
  const bind = useActions({ source, onRemoved: toList });
  const record = loaded.isCurrent && loaded.error?.status !== 404 ? loaded.data : undefined;

  if (!record || !(metadata.data ?? metadata.error)) {
    return (
      <PageFrame>
        {loaded.error ? (
          <LoadFailure error={loaded.error} onRetry={loaded.refetch}>
            <Button onClick={toList}>{t('detail.toList')}</Button>
          </LoadFailure>
        ) : (
          <Loading />
        )}
      </PageFrame>
    );
  }

  const name = definition.name?.(record) ?? nameOf(source.resource, record);
  const commands = bind(
    actions
      .filter(({ target }) => target !== 'none')
      .map((action) => (action.id === 'remove' ? alsoBlocked(action, needsOrganisation) : action)),
    [record],
  );
  const inMenu = commands.filter((command) => !HEADER_BUTTONS.includes(command.id));
  const buttons = (
    <>
      {commands
        .filter((command) => !inMenu.includes(command))
        .map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
      {inMenu.length > 0 && (
        <CommandMenu commands={inMenu}>
          <Button icon={<MoreHorizontalRegular />} aria-label={t('more')} />
        </CommandMenu>
      )}
    </>
  );
  const shown = { source, id, record, fields: metadata.data?.actions?.GET };
  const applies = (tab: Pick<DetailTab, 'when'>): boolean => tab.when?.(record) ?? true;
  const tabs = [
    ...definition.tabs
      .filter(applies)
      .map(({ key, title, content: Content }) => ({ key, title: t(title), content: <Content {...shown} /> })),
    ...catalogue
      .tabsOf(source.resource)
      .filter(applies)
      .map(({ key, title, Component }) => ({
        key,
        title: t(`navigation:${title}`),
        content: <Component {...shown} />,
      })),
  ];
  return (
    <PageFrame title={t('pair', { name: pageTitle, value: name })} actions={buttons}>
      <CommandScope
        title={name}
        rank="page"
        commands={[
          ...commands.map((command) => ({ ...command, accepts: isOutsideRows })),
          { id: 'back', title: t('back'), keys: 'backspace', run: goBack },
        ]}
      />
      <RecordContext value={shown}>
        <Tabs tabs={tabs} />
      </RecordContext>
    </PageFrame>
  );
}
