import { type OperationName, OPERATIONS } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import { fail } from '@store/apiError';
import { downloadFile } from '@store/files';
import type { Send } from '@store/send';

export const contentUrl = (operation: OperationName, parameters: Parameters): string =>
  buildUrl(OPERATIONS[operation].path, parameters);

export async function fetchContent(send: Send, operation: OperationName, parameters: Parameters): Promise<Blob> {
  const response = await send(downloadFile, { url: contentUrl(operation, parameters) });
  return response.blob().catch(() => fail({ status: 'network' }));
}
