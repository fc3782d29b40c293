// As much of OpenAPI 3.0 as the description uses.
import type { ChoiceValue } from '@contract/api/metadata';

export type Schema = {
  $ref?: string;
  title?: string;
  description?: string;
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  format?: string;
  pattern?: string;
  enum?: (ChoiceValue | null)[];
  nullable?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: boolean;
  required?: string[];
  oneOf?: Schema[];
};

export type Parameter = {
  name: string;
  in: 'path' | 'query' | 'header';
  required?: boolean;
  description?: string;
  schema: Schema;
};

export type Reference = { $ref: string };

export type Content = Record<string, { schema: Schema }>;

export type Response = { description: string; content?: Content };

export type Operation = {
  operationId: string;
  summary: string;
  description?: string;
  tags: [string];
  parameters: (Parameter | Reference)[];
  requestBody?: { content: Content };
  responses: Record<string, Response | Reference>;
  security?: Record<string, string[]>[];
};

export type ApiDocument = {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  security: Record<string, string[]>[];
  paths: Record<string, Record<string, Operation>>;
  components: {
    schemas: Record<string, Schema>;
    parameters: Record<string, Parameter>;
    responses: Record<string, Response>;
    securitySchemes: Record<string, { type: string; scheme?: string; in?: string; name?: string; description: string }>;
  };
};

export const referTo = (part: 'schemas' | 'parameters' | 'responses', name: string): Reference => ({
  $ref: `#/components/${part}/${name}`,
});

export const nameIn = ({ $ref }: Reference): string => $ref.slice($ref.lastIndexOf('/') + 1);

export const asJson = (schema: Schema): Content => ({ 'application/json': { schema } });

export const listOf = (items: Schema): Schema => ({ type: 'array', items });

export const TEXT: Schema = { type: 'string' };

export const BYTES: Schema = { type: 'string', format: 'binary' };
