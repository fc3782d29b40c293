import type { ComponentProps, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { CLOUD_ATTRIBUTES, CLOUD_PROVIDERS, type CloudAttribute, findProvider } from '@contract/assets/cloud';
import { isObject, type Json, textOf } from '@contract/api/json';
import { portField } from '@kit/form/commonFields';
import { type FormField, type InputProps, isUpdating } from '@kit/form/definition';
import type { FormPage } from '@kit/form/FormPage';
import { ChoiceInput } from '@kit/form/inputs/choiceInputs';
import { KeyFileInput, secretInput, SecretPassword, TextInput } from '@kit/form/inputs/textInputs';
import { VariantForm } from '@kit/form/VariantForm';

/** Each provider has a form of its own, so choosing one changes the address. */
function ProviderInput(props: InputProps): ReactNode {
  const [, setQuery] = useSearchParams();
  return (
    <ChoiceInput {...props} onChange={(provider) => setQuery({ provider: textOf(provider) }, { replace: true })} />
  );
}

function parsed(content: Json): Json {
  try {
    const value = JSON.parse(textOf(content)) as Json;
    return isObject(value) ? value : content;
  } catch {
    return content;
  }
}

/** The key is sent as an object. What is not one stays text, for validation to name. */
function JsonKeyInput(props: InputProps): ReactNode {
  return <KeyFileInput {...props} onChange={(content) => props.onChange(parsed(content))} />;
}

const SecretJsonKey = secretInput(JsonKeyInput);

function attribute(name: CloudAttribute): FormField {
  const field = `attrs.${name}`;
  if (name === 'port') return { ...portField(field), initial: 443 };
  if (name === 'service_account_key')
    return { field, input: SecretJsonKey, validate: (key) => (isObject(key) ? undefined : 'form.json') };
  if (!/(secret|password)$/.test(name)) return { field, input: TextInput };
  return { field, input: SecretPassword, required: (state) => !isUpdating(state) };
}

function choose([given]: (string | undefined)[]): ComponentProps<typeof FormPage> {
  const provider = findProvider(given) ?? CLOUD_PROVIDERS[0];
  const providerField = {
    field: 'provider',
    input: ProviderInput,
    initial: provider,
    required: true,
    disabled: !!given,
  };
  return {
    // The server shapes `attrs` by the provider in the query.
    source: { resource: 'cloudAccounts', parameters: { provider } },
    definition: {
      groups: [
        { title: 'group.basic', fields: given ? ['name', providerField] : [providerField, 'name'] },
        // Named whole at the end, `attrs` adds whatever else this server takes.
        { title: 'cloud:group.credentials', fields: [...CLOUD_ATTRIBUTES[provider].map(attribute), 'attrs'] },
        { title: 'group.other', fields: ['comment'] },
      ],
      next: (_, { catalogue }) => catalogue.linkToPage('cloud', { activeTab: 'AccountList' }),
    },
  };
}

export function AccountForm(): ReactNode {
  return <VariantForm resource="cloudAccounts" keys={['provider']} choose={choose} />;
}
