import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { createContext, type ReactNode, useContext, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useText } from '../text/useText';
import { Modal } from './Modal';

const MOST_NAMES = 8;

const useStyles = makeStyles({
  names: { margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
  danger: {
    whiteSpace: 'nowrap',
    backgroundColor: tokens.colorStatusDangerBackground3,
    ':hover': { backgroundColor: tokens.colorStatusDangerBackground3Hover },
    ':hover:active': { backgroundColor: tokens.colorStatusDangerBackground3Pressed },
  },
});

export interface Confirmation {
  title: string;
  body?: ReactNode;
  /** What it will affect. */
  names?: readonly string[];
  /** What confirming would bring about. */
  preview?: ReactNode;
  confirm: string;
  cancel?: string;
  isDangerous?: boolean;
  /** Runs on confirmation, while the dialog stays open and shows that it is busy. */
  work?: () => Promise<void>;
}

const PendingPreviews = createContext<((count: (earlier: number) => number) => void) | undefined>(undefined);

/** For a preview. The confirmation that it stands in, if any, cannot be accepted until there is something to read. */
export function useHoldConfirmation(isPending: boolean): void {
  const setPending = useContext(PendingPreviews);
  useLayoutEffect(() => {
    if (!isPending) return undefined;
    setPending?.((count) => count + 1);
    return () => setPending?.((count) => count - 1);
  }, [isPending, setPending]);
}

export function ConfirmDialog({
  confirmation,
  onClose,
}: {
  confirmation: Confirmation;
  onClose: (isConfirmed?: boolean) => void;
}): ReactNode {
  const { title, body, names = [], preview, confirm, cancel, isDangerous, work } = confirmation;
  const styles = useStyles();
  const t = useText();
  const [isBusy, setBusy] = useState(false);
  const [pendingPreviews, setPendingPreviews] = useState(0);
  const isHeld = isBusy || pendingPreviews > 0;
  const confirmButton = useRef<HTMLButtonElement>(null);
  useEffect(() => confirmButton.current?.focus(), []);
  const accept = async (): Promise<void> => {
    setBusy(true);
    await work?.();
    onClose(true);
  };
  const buttons = (
    <>
      <Button
        ref={confirmButton}
        appearance="primary"
        className={isDangerous && !isHeld ? styles.danger : undefined}
        icon={isBusy ? <Spinner size="tiny" /> : undefined}
        disabledFocusable={isHeld}
        onClick={() => void accept()}
      >
        {confirm}
      </Button>
      <Button disabled={isBusy} onClick={() => onClose()}>
        {cancel ?? t('cancel')}
      </Button>
    </>
  );
  return (
    <Modal title={title} isAlert buttons={buttons} onClose={() => isBusy || onClose()}>
      {body && <div>{body}</div>}
      {names.length > 0 && (
        <ul className={styles.names}>
          {names.slice(0, MOST_NAMES).map((name, index) => (
            <li key={index}>{name}</li>
          ))}
          {names.length > MOST_NAMES && <li>{t('andMore', { count: names.length - MOST_NAMES })}</li>}
        </ul>
      )}
      <PendingPreviews value={setPendingPreviews}>{preview}</PendingPreviews>
    </Modal>
  );
}
