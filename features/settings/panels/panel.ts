import { isBlank } from '@contract/api/json';
import { type Extension, isLicensed } from '@contract/settings/publicSettings';
import type { FormDefinition, FormField, FormState, FormValues, InputComponent } from '@kit/form/definition';
import type { Destination } from '@kit/form/saveChanges';
import type { Form } from '@kit/form/useForm';
import type { MessageKey } from '@kit/text/useText';
import type { Tools } from '@kit/ui/useTools';

export interface SettingField extends FormField {
  /** Tells the palette what `when` tells the form. */
  isLicensed?: boolean;
  /** Tells the palette that only a server with this has the setting. */
  extension?: Extension;
  /** The dialog that its button opens. */
  opens?: Panel;
}

/** A button beside Save, such as a test. */
export interface PanelCommand {
  id: string;
  title: MessageKey;
  /** Only a server with this has it. */
  extension?: Extension;
  blocked?(form: Form): MessageKey | undefined;
  /** Stands above the cause when it fails. */
  failed?(form: Form): MessageKey;
  /** Resolves with what to tell the user, if anything. */
  run(form: Form, tools: Tools): Promise<string | undefined> | void;
}

/** A form over some settings of one category. It fills a tab or a dialog. */
export interface Panel extends FormDefinition, Pick<Destination, 'toBody' | 'confirm'> {
  category: string;
  title: MessageKey;
  groups: readonly { title?: MessageKey; fields: readonly (string | SettingField)[] }[];
  commands?: readonly PanelCommand[];
}

export const hasLicence = ({ viewer }: FormState): boolean => isLicensed(viewer.settings);

export const licensed = (field: string): SettingField => ({ field, isLicensed: true, when: hasLicence });

/** A row of the form that holds no setting. */
export const placeholder = (field: string, input: InputComponent): SettingField => ({
  field,
  input,
  isLocal: true,
  metadata: { type: 'field' },
});

/** What a test is sent: the form as it stands, saved or not. A core refuses most empty values. */
export const typedValues = ({ state }: Form): FormValues =>
  Object.fromEntries(Object.entries(state.values).filter(([, value]) => !isBlank(value)));

export const fieldsOf = ({ groups }: Panel): SettingField[] =>
  groups.flatMap(({ fields }) => fields.map((field) => (typeof field === 'string' ? { field } : field)));
