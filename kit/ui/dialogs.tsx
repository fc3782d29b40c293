import { nanoid } from '@reduxjs/toolkit';
import { createContext, type ReactNode, Suspense, useContext, useEffect, useMemo, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { HeldKeys } from '../commands/heldKeys';
import { PartBoundary } from './Boundary';
import { type Confirmation, ConfirmDialog } from './ConfirmDialog';

export interface Dialogs {
  /** Shows a dialog until it calls `close`, and resolves with what it passes. */
  open<Result = void>(render: (close: (result?: Result) => void) => ReactNode): Promise<Result | undefined>;
  confirm(confirmation: Confirmation): Promise<boolean>;
}

interface OpenDialog {
  id: string;
  pathname: string;
  content: ReactNode;
  close: () => void;
}

const DialogsContext = createContext<Dialogs | undefined>(undefined);
const StackContext = createContext<readonly OpenDialog[]>([]);

export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const [stack, setStack] = useState<OpenDialog[]>([]);
  const dialogs = useMemo((): Dialogs => {
    const open: Dialogs['open'] = (render) =>
      new Promise((resolve) => {
        const id = nanoid();
        const close: Parameters<typeof render>[0] = (result) => {
          setStack((shown) => shown.filter((dialog) => dialog.id !== id));
          resolve(result);
        };
        setStack((shown) => [...shown, { id, pathname: window.location.pathname, content: render(close), close }]);
      });
    return {
      open,
      confirm: async (confirmation) =>
        (await open<boolean>((close) => <ConfirmDialog confirmation={confirmation} onClose={close} />)) ?? false,
    };
  }, []);
  // A dialog belongs to the page that opened it.
  const location = useLocation();
  useEffect(() => {
    for (const dialog of stack) {
      if (dialog.pathname !== window.location.pathname) dialog.close();
    }
  }, [location, stack]);
  return (
    <DialogsContext value={dialogs}>
      <StackContext value={stack}>{children}</StackContext>
    </DialogsContext>
  );
}

/** Apart from the host, since what they hold uses the tools, which in turn hold the host. */
export function OpenDialogs(): ReactNode {
  return (
    <Suspense fallback={<HeldKeys />}>
      {useContext(StackContext).map(({ id, content, close }) => (
        <PartBoundary key={id} onFailure={() => close()}>
          {content}
        </PartBoundary>
      ))}
    </Suspense>
  );
}

export function useDialogs(): Dialogs {
  const dialogs = useContext(DialogsContext);
  if (!dialogs) throw new Error('No DialogHost is mounted');
  return dialogs;
}
