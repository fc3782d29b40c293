import { useMemo } from 'react';
import type { Check, CheckTools, Finding } from '@kit/attention/check';
import { allows } from '@kit/registry/access';
import { useTools } from '@kit/ui/useTools';
import { api } from '@store/api';
import { type Loaded, useLoaded } from '@store/hooks';
import { fromEndpoints } from '@store/send';

export interface Outcome {
  subject: Check['subject'];
  finding: Finding | 'failed';
}

type Asking = Omit<CheckTools, 'send'>;

async function runChecks(tools: CheckTools): Promise<Outcome[]> {
  const modules = await Promise.all(tools.catalogue.checks.map((load) => load()));
  const checks = modules.flatMap((module) => module.default).filter(({ access }) => allows(access, tools.viewer));
  return Promise.all(
    checks.map(async (check) => ({
      subject: check.subject,
      finding: await check.run(tools).catch(() => 'failed' as const),
    })),
  );
}

// All checks are one answer, so that the lines arrive together. The asker is a function, which no cache key holds.
const { attention } = api.injectEndpoints({
  endpoints: (build) => ({
    attention: build.query<Outcome[], { organisation: string | undefined; asker: () => Asking }>({
      queryFn: ({ organisation, asker }, store) =>
        fromEndpoints(store, organisation, (send) => runChecks({ ...asker(), send })),
      // What the palette can change from the dashboard.
      providesTags: ['users', 'assets', 'assetPermissions', 'applicationPermissions', 'tickets'],
    }),
  }),
}).endpoints;

export function useAttention(): Loaded<Outcome[]> {
  const tools = useTools();
  const argument = useMemo(() => ({ organisation: tools.organisation, asker: () => tools }), [tools]);
  return useLoaded(attention.useQuery(argument));
}
