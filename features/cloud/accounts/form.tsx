import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { CLOUD_ATTRIBUTES, CLOUD_PROVIDERS, type CloudAttribute, findProvider } from '@contract/assets/cloud';
import { isObject, type Json } from '@contract/api/json';
import type { CloudAccountRow } from '@contract/endpoints/cloud';
import { portField } from '@kit/form/commonFields';
import { type FieldOf, type InputProps, isUpdating } from '@kit/form/definition';
import { ChoiceInput } from '@kit/form/inputs/choiceInputs';
import { KeyFileInput, secretInput, SecretPassword, TextInput } from '@kit/form/inputs/textInputs';
import { type Variant, VariantForm } from '@kit/form/VariantForm';

/** Each provider has a form of its own, so choosing one changes the address. */
function ProviderInput(props: InputProps): ReactNode {
  const [, setQuery] = useSearchParams();
  return (
    <ChoiceInput
      {...props}
      onChange={(provider) => typeof provider === 'string' && setQuery({ provider }, { replace: true })}
    />
  );
}

function parsed(content: Json): Json {
  try {
    const value = typeof content === 'string' && (JSON.parse(content) as Json);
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

function attribute(name: CloudAttribute): FieldOf<CloudAccountRow> {
  const field = `attrs.${name}` as const;
  if (name === 'port') return { ...portField(field), initial: 443 };
  if (name === 'service_account_key')
    return { field, input: SecretJsonKey, validate: (key) => (isObject(key) ? undefined : 'form.json') };
  if (!/(secret|password)$/.test(name)) return { field, input: TextInput };
  return { field, input: SecretPassword, required: (state) => !isUpdating(state) };
}

function choose([given]: (string | undefined)[]): Variant<'cloudAccounts'> {
  const provider = findProvider(given) ?? CLOUD_PROVIDERS[0];
  const providerField: FieldOf<CloudAccountRow> = {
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
        { title: 'group.other', isFolded: true, fields: ['comment'] },
      ],
      next: (_, { catalogue }) => catalogue.linkToPage('cloud', { activeTab: 'AccountList' }),
    },
  };
}

export function AccountForm(): ReactNode {
  return <VariantForm resource="cloudAccounts" keys={['provider']} choose={choose} />;
}
