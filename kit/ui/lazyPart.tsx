import { type ComponentType, lazy, type ReactNode, useState } from 'react';

const FAILURE_TIME = 1000;

type Module<Props> = { default: ComponentType<Props> };

export type LazyPart<Props> = ComponentType<Props> & {
  /** Fetches its code ahead of need. After a failure it can be called again. */
  load: () => Promise<Module<Props>>;
};

/** Like React's `lazy`, which however suspends once even when the code is there, and then holds its fallback for 300 ms. */
export function lazyPart<Props extends object>(fetchCode: () => Promise<Module<Props>>): LazyPart<Props> {
  let loaded: Module<Props> | undefined;
  const load = async (): Promise<Module<Props>> => (loaded ??= await fetchCode());
  // `lazy` remembers a failure. It has to for a moment, or React would ask again and again instead of reporting it.
  const attempt = (): ComponentType<Props> =>
    lazy(() =>
      load().catch((error: unknown) => {
        setTimeout(() => (Suspending = attempt()), FAILURE_TIME);
        throw error;
      }),
    );
  let Suspending = attempt();
  function Part(props: Props): ReactNode {
    const [Chosen] = useState(() => loaded?.default ?? Suspending);
    return <Chosen {...props} />;
  }
  return Object.assign(Part, { load });
}
