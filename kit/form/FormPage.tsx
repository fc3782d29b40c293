import { type ReactNode, useRef, useState } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { keyOf, nameOf, type ResourceName, RESOURCES, type WritableOf } from '@contract/endpoints';
import { type Row, valueText } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { useMetadata, useRecord } from '@store/hooks';
import type { Source } from '@store/send';
import type { Command } from '../commands/commandRegistry';
import { confirmWrites } from '../consequences/Consequences';
import { isInRoot } from '../registry/access';
import type { MessageKey } from '../text/useText';
import { PageFrame, useGoBack, usePageTitle } from '../ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '../ui/Placeholder';
import { type Tools, useTools } from '../ui/useTools';
import type { FormDefinition, FormValues } from './definition';
import { nest } from './fields';
import { FormLayout } from './FormLayout';
import { saveChanges } from './saveChanges';
import { useCreation } from './useCreation';
import { useForm } from './useForm';
import { useFresh } from './useFresh';

/** Long enough for the saved state to be seen before the page changes. */
const LEAVE_DELAY = 100;

export interface PageForm<Item = Row> extends FormDefinition<Item> {
  /** Where to go after saving. The list by default. */
  next?: (saved: Item, tools: Tools & { isNew: boolean }) => string | undefined;
  /** Runs after each save. */
  onSaved?: (tools: Tools) => unknown;
  /** The message for a new record, where there is more to say than that it exists. */
  created?: MessageKey;
  /** Why nobody can change this record, whatever their role. */
  locked?: (record: Item) => MessageKey | undefined;
}

export interface FormPageProps<Name extends ResourceName = ResourceName> {
  source: Source<Name>;
  definition: NoInfer<PageForm<WritableOf<Name>>>;
  /** The resource whose screens show the record, where that is not the source's own. */
  screens?: ResourceName;
}

interface LoadedFormProps extends FormPageProps {
  fields: FieldMap;
  record?: Row;
  template?: Row;
  onContinue: () => void;
}

function LoadedForm({ source, screens = source.resource, onContinue, ...options }: LoadedFormProps): ReactNode {
  const { definition, fields, record } = options;
  const tools = useTools();
  const { catalogue, navigate, notify, t } = tools;
  const form = useForm(options);
  const create = useCreation(source, fields);
  const goBack = useGoBack();
  const isLeaving = useRef(false);

  const save = (isContinuing: boolean): Promise<boolean> =>
    form.submit(
      async (values: FormValues) => {
        const kind = record ? 'update' : 'create';
        if (!(await confirmWrites([{ kind, resource: source.resource, record: record ?? {}, values }], tools)))
          return false;
        const saved = record
          ? await saveChanges({ source, original: record, changes: values, fields }, tools)
          : await create(nest(values));
        if (!saved) return false;
        const to = catalogue.link(screens, 'detail', { id: keyOf(source.resource, saved) });
        const message = record
          ? 'form.updated'
          : isContinuing
            ? 'form.createdContinue'
            : (definition.created ?? 'form.created');
        const isSame = record !== undefined && Object.keys(values).length === 0;
        notify({
          intent: isSame ? 'info' : 'success',
          text: t(isSame ? 'form.unchanged' : message, { name: nameOf(source.resource, saved) }),
          link: to ? { to, text: t('open') } : undefined,
        });
        await definition.onSaved?.(tools);
        if (isContinuing) return onContinue();
        isLeaving.current = true;
        await new Promise((resolve) => setTimeout(resolve, LEAVE_DELAY));
        // Unless the user has gone elsewhere meanwhile. Replacing keeps Back from reopening a form that is done.
        if (form.element.current)
          await navigate(
            definition.next?.(saved, { ...tools, isNew: !record }) ?? catalogue.link(screens, 'list') ?? '/',
            { replace: true },
          );
        return true;
      },
      record ? 'form.updateFailed' : 'form.createFailed',
    );

  const commands: Command[] = [
    record
      ? { id: 'reset', title: t('form.reset'), run: form.reset }
      : { id: 'continue', title: t('form.saveAndContinue'), keys: 'mod+shift+enter', run: () => void save(true) },
    { id: 'cancel', title: t('cancel'), run: goBack },
  ];
  return <FormLayout form={form} onSave={() => void save(false)} commands={commands} isLeaving={isLeaving} />;
}

/** Creates a record, or changes the one whose id is in the path. `clone_from` in the query starts from a copy. */
export function FormPage<Name extends ResourceName>(props: FormPageProps<Name>): ReactNode;
export function FormPage(props: FormPageProps): ReactNode {
  const { source } = props;
  const { viewer, t } = useTools();
  const pageTitle = usePageTitle();
  const { id } = useParams();
  const copiedId = useSearchParams()[0].get('clone_from') ?? undefined;
  const metadata = useMetadata(source, id, true);
  const stored = useRecord(source, id ?? copiedId);
  const [round, setRound] = useState(0);
  const copied = useFresh(stored);
  // The labels are taken from later answers too, as they change with the language.
  const isMetadataFresh = useFresh(metadata) !== undefined;

  const content = (): ReactNode => {
    // The palette and links lead here too, past the list's disabled button.
    if (!id && isInRoot(viewer) && !RESOURCES[source.resource].isGlobal)
      return <Placeholder title={t('blocked.inRoot')} />;
    const error = (isMetadataFresh ? undefined : metadata.error) ?? (copied ? undefined : stored.error);
    if (error)
      return <LoadFailure error={error} onRetry={() => [metadata, stored].forEach(({ refetch }) => refetch())} />;
    if (!isMetadataFresh || ((id ?? copiedId) && !copied)) return <Loading />;
    const lock = id && copied && props.definition.locked?.(copied);
    if (lock) return <Placeholder title={t(lock)} />;
    const fields = metadata.data?.actions[id ? 'PUT' : 'POST'];
    if (!fields) return <LoadFailure error={{ status: 403 }} onRetry={metadata.refetch} />;
    const nameField = RESOURCES[source.resource].nameField ?? 'name';
    const template = copied && { ...copied, [nameField]: t('form.cloneName', { name: valueText(copied[nameField]) }) };
    return (
      <LoadedForm
        key={round}
        {...props}
        fields={fields}
        record={id ? copied : undefined}
        template={template}
        onContinue={() => setRound(round + 1)}
      />
    );
  };
  return (
    <PageFrame
      title={id && copied ? t('pair', { name: pageTitle, value: nameOf(source.resource, copied) }) : undefined}
    >
      {content()}
    </PageFrame>
  );
}
