import { Button, makeStyles, Switch, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Scope } from '@kit/commands/commandRegistry';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { preferencesChanged } from '@store/preferences';

export const PALETTE_KEYS = 'mod+k';

const useStyles = makeStyles({
  list: { columnWidth: '260px', columnGap: '32px', margin: 0 },
  row: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '12px',
    minHeight: '30px',
    breakInside: 'avoid',
    borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
    '& dd': { flexShrink: 0, margin: 0 },
  },
});

/** Lists the keys in force, from the same commands that answer them. */
export function ShortcutHelp({ scopes, onClose }: { scopes: readonly Scope[]; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const isOn = useAppSelector(({ preferences }) => preferences.singleKeyShortcuts);
  const commands = [{ keys: PALETTE_KEYS, title: t('palette.title') }, ...scopes.flatMap((scope) => scope.commands)];
  const inForce = commands.filter(
    ({ keys }, index) => keys && commands.findIndex((other) => other.keys === keys) === index,
  );
  return (
    <Modal
      title={t('shortcuts.title')}
      size="medium"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      <Switch
        label={t('shortcuts.singleKeys')}
        checked={isOn}
        onChange={(_, { checked }) => dispatch(preferencesChanged({ singleKeyShortcuts: checked }))}
      />
      <dl className={styles.list}>
        {inForce.map(({ keys, title }) => (
          <div key={keys} className={styles.row}>
            <dt>{title}</dt>
            <dd>
              <Keys keys={keys} isSpoken />
            </dd>
          </div>
        ))}
      </dl>
    </Modal>
  );
}
