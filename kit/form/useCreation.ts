import { useRef } from 'react';
import { nameOf } from '@contract/endpoints';
import { type JsonObject, type Row, sameValue } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { isApiError, isInDoubt } from '@store/apiError';
import { writeAndMakeSure } from '@store/lostAnswers';
import { resourceApi } from '@store/resourceApi';
import type { Source } from '@store/send';
import { useTools } from '../ui/useTools';

/** `crypto.randomUUID` is missing on a page that is served without TLS. */
function newId(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0'));
  return hex.join('').replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/**
 * Returns what creates a form's record. The id is chosen here, where the server takes one. So the record can be looked
 * for when the answer is lost, and saving again cannot make a second.
 */
export function useCreation(source: Source, fields: FieldMap): (body: JsonObject) => Promise<Row> {
  const { send, t } = useTools();
  const doubted = useRef<{ id: string; body: JsonObject }>(undefined);
  const find = async (id: string): Promise<Row | undefined> => {
    try {
      return await send(resourceApi(source.resource).get, { parameters: source.parameters, id });
    } catch (error) {
      if (isApiError(error) && error.status === 404) return undefined;
      throw error;
    }
  };
  return async (body) => {
    if (fields.id?.type !== 'string' || fields.id.read_only || body.id)
      return send(resourceApi(source.resource).create, { parameters: source.parameters, body });
    const earlier = doubted.current;
    if (earlier) {
      // While the server cannot be read either, the doubt stands.
      const found = await find(earlier.id).catch((error: unknown) => {
        throw isApiError(error) ? { ...error, isInDoubt: true } : error;
      });
      if (found) {
        doubted.current = undefined;
        if (sameValue(earlier.body, body)) return found;
        throw new Error(t('form.createdEarlier', { name: nameOf(source.resource, found) }));
      }
    }
    const id = earlier?.id ?? newId();
    try {
      return await writeAndMakeSure(
        () => send(resourceApi(source.resource).create, { parameters: source.parameters, body: { ...body, id } }),
        async () => {
          const answer = await find(id);
          return answer ? { answer } : 'notDone';
        },
      );
    } catch (error) {
      if (isInDoubt(error)) doubted.current = { id, body };
      throw error;
    }
  };
}
