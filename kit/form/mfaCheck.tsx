import { readCode } from '@contract/identity/mfa';
import { isApiError } from '@store/apiError';
import { hasErrorCode } from '@store/baseQuery';
import { operationApi } from '@store/operationApi';
import type { Tools } from '../ui/useTools';
import type { FormDefinition } from './definition';
import { FormDialog } from './FormDialog';
import { TextInput } from './inputs/textInputs';

const codeForm: FormDefinition<{ code: string }> = {
  groups: [
    {
      fields: [
        {
          field: 'code',
          title: 'mfa.code',
          hint: 'mfa.hint',
          metadata: { type: 'string', required: true },
          input: TextInput,
          validate: (code) => (readCode(code) ? undefined : 'mfa.wrongLength'),
        },
      ],
    },
  ],
};

/** Asks for a code unless the server still remembers one. Resolves false when the user gives up. */
export async function passMfaCheck({ send, dialogs, t }: Tools): Promise<boolean> {
  try {
    await send(operationApi('checkMfa'));
    return true;
  } catch (error) {
    if (!isApiError(error) || !hasErrorCode(error, 'mfa_verify_required')) throw error;
  }
  const isVerified = await dialogs.open<boolean>((close) => (
    <FormDialog
      title={t('mfa.title')}
      mode="new"
      definition={codeForm}
      confirm="mfa.verify"
      onSubmit={({ code }) => send(operationApi('verifyMfa'), { body: { code: readCode(code ?? '') } })}
      onClose={close}
    />
  ));
  return isVerified ?? false;
}
