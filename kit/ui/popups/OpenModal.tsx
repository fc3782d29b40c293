import {
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
  makeStyles,
  mergeClasses,
  useFocusFinders,
} from '@fluentui/react-components';
import { type ReactNode, useContext, useEffect, useLayoutEffect, useState } from 'react';
import { CommandRegistryContext, LayerContext } from '../../commands/commandRegistry';

const useStyles = makeStyles({
  narrow: { maxWidth: '460px' },
  medium: { maxWidth: '680px' },
  wide: { maxWidth: 'min(96vw, max(60vw, 980px))' },
  title: { overflowWrap: 'anywhere' },
  content: { display: 'flex', flexDirection: 'column', gap: '12px' },
});

export interface SurfaceProps {
  onClose: () => void;
  isAlert?: boolean;
  className?: string;
  /** For a surface that has no visible title. */
  label?: string;
  children: ReactNode;
}

export function ModalSurface({ onClose, isAlert, className, label, children }: SurfaceProps): ReactNode {
  const registry = useContext(CommandRegistryContext);
  const [layer] = useState(() => ({ opener: document.activeElement }));
  useLayoutEffect(() => registry.addLayer(layer), [registry, layer]);
  // Fluent returns focus only to a DialogTrigger, and most of these dialogs are opened by a key or a command.
  useEffect(
    () => () => {
      if (layer.opener instanceof HTMLElement && document.activeElement === document.body) layer.opener.focus();
    },
    [layer],
  );
  return (
    <Dialog open modalType={isAlert ? 'alert' : 'modal'} onOpenChange={onClose} surfaceMotion={null}>
      <DialogSurface className={className} aria-label={label} backdropMotion={null}>
        <LayerContext value={layer}>{children}</LayerContext>
      </DialogSurface>
    </Dialog>
  );
}

export interface ModalProps extends Pick<SurfaceProps, 'onClose' | 'isAlert'> {
  title: string;
  size?: 'narrow' | 'medium' | 'wide';
  buttons?: ReactNode;
  children?: ReactNode;
}

export function Modal({ title, size = 'narrow', buttons, children, ...surface }: ModalProps): ReactNode {
  const styles = useStyles();
  return (
    <ModalSurface {...surface} className={mergeClasses(styles[size])}>
      <DialogBody>
        <DialogTitle className={styles.title}>{title}</DialogTitle>
        <DialogContent className={styles.content}>{children}</DialogContent>
        {buttons && <DialogActions fluid>{buttons}</DialogActions>}
      </DialogBody>
    </ModalSurface>
  );
}

export function FocusManager(): null {
  useFocusFinders();
  return null;
}
