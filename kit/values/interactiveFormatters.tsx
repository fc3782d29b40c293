import { Button, Input, Link, makeStyles, Spinner } from '@fluentui/react-components';
import { EditRegular } from '@fluentui/react-icons/svg/edit';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { AnyRow } from '@contract/api/fieldPaths';
import { keyOf, nameOf, type ResourceName, type RowOf } from '@contract/endpoints';
import { valueText } from '@contract/api/json';
import { useMetadata } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import type { Source } from '@store/send';
import { isComposing } from '../commands/CommandScope';
import { isInRoot } from '../registry/access';
import { useText } from '../text/useText';
import { TRUNCATE } from '../ui/layout';
import { Modal } from '../ui/Modal';
import { Loading } from '../ui/Placeholder';
import { type Tools, useTools } from '../ui/useTools';
import { displayText, PlainText } from './basicFormatters';
import { type FactList, Facts, type FactsProps } from './Facts';
import type { Formatter, FormatterProps } from './formatter';

const useStyles = makeStyles({
  editable: { display: 'flex', alignItems: 'center', minWidth: 0 },
  input: { width: '100%' },
  link: TRUNCATE,
});

interface FactsDialogProps<Item> extends Pick<FactsProps<Item>, 'row' | 'facts'> {
  title: string;
  /** Supplies the labels. */
  source: Source;
  onClose: () => void;
}

export function FactsDialog<Item>({ title, source, onClose, ...record }: FactsDialogProps<Item>): ReactNode {
  const t = useText();
  const metadata = useMetadata(source);
  return (
    <Modal
      title={title}
      size="medium"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      {(metadata.data ?? metadata.error) ? (
        <Facts {...record} resource={source.resource} fields={metadata.data?.actions.GET} />
      ) : (
        <Loading />
      )}
    </Modal>
  );
}

/** Opens a card of the row's facts, for rows that have no detail page. */
export function factsDialog<Name extends ResourceName>(
  source: Source<Name>,
  facts: NoInfer<FactList<RowOf<Name>>>,
): Formatter<RowOf<Name>> {
  return function FactsLink(props) {
    const styles = useStyles();
    const { dialogs } = useTools();
    const open = (): void =>
      void dialogs.open((close) => (
        <FactsDialog
          title={nameOf(props.resource, props.row)}
          source={source}
          row={props.row}
          facts={facts}
          onClose={close}
        />
      ));
    return (
      <Link className={styles.link} onClick={open}>
        {displayText(props)}
      </Link>
    );
  };
}

/** A "Show" link that fetches its content only when asked, or keeps a secret off the screen until then. */
export function revealed<Item = AnyRow>(
  load: (row: Item, tools: Tools) => Promise<ReactNode> | ReactNode,
): Formatter<Item> {
  return function Revealed({ row }) {
    const tools = useTools();
    const [content, setContent] = useState<{ node: ReactNode }>();
    const reveal = async (): Promise<void> => {
      setContent({ node: <Spinner size="extra-tiny" aria-label={tools.t('loading')} /> });
      try {
        setContent({ node: await load(row, tools) });
      } catch (error) {
        setContent(undefined);
        tools.reportFailure(error);
      }
    };
    return content ? content.node : <Link onClick={() => void reveal()}>{tools.t('show')}</Link>;
  };
}

interface InlineEditorProps {
  initial: string;
  label: string;
  /** Without a text when the edit was called off. */
  onEnd: (text?: string) => void;
}

/** Enter or leaving the input saves; Escape calls the edit off. */
export function InlineEditor({ initial, label, onEnd }: InlineEditorProps): ReactNode {
  const styles = useStyles();
  const [text, setText] = useState(initial);
  const [focusOnMount] = useState(() => (input: HTMLInputElement | null) => {
    input?.focus();
    input?.select();
  });
  const [state] = useState({ hasEnded: false });
  const end = (result?: string): void => {
    if (state.hasEnded) return;
    Object.assign(state, { hasEnded: true });
    onEnd(result === initial ? undefined : result);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Enter') end(text);
    if (event.key === 'Escape') end();
  };
  return (
    <Input
      ref={focusOnMount}
      size="small"
      className={styles.input}
      aria-label={label}
      value={text}
      onChange={(_, { value }) => setText(value)}
      onKeyDown={onKeyDown}
      onBlur={() => end(text)}
    />
  );
}

/** A text that is changed where it stands. */
export function EditableValue({ resource, row, field, value, label }: FormatterProps): ReactNode {
  const styles = useStyles();
  const { send, viewer, t, reportFailure } = useTools();
  const [cell, setCell] = useState<HTMLElement | null>();
  const finish = (text?: string): void => {
    if (cell?.contains(document.activeElement)) cell.focus();
    setCell(undefined);
    if (text !== undefined)
      send(resourceApi(resource).patch, { id: keyOf(resource, row), body: { [field]: text } }).catch((error: unknown) =>
        reportFailure(error, t('form.updateFailed')),
      );
  };
  if (cell !== undefined) return <InlineEditor initial={valueText(value)} label={label} onEnd={finish} />;
  return (
    <span className={styles.editable}>
      <PlainText text={valueText(value)} />
      {!isInRoot(viewer) && (
        <Button
          appearance="transparent"
          size="small"
          data-quiet
          icon={<EditRegular fontSize={14} />}
          aria-label={t('editNamed', { name: label })}
          onClick={(event) => setCell(event.currentTarget.closest<HTMLElement>('[role="gridcell"]'))}
        />
      )}
    </span>
  );
}
