import { Button, makeStyles, MessageBar, MessageBarBody, Switch, tokens } from '@fluentui/react-components';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { canBeRebound, keysInForce, overlap, PALETTE_KEYS, PREFIX_KEY, spellPress } from '@kit/commands/bindings';
import type { Command, Scope } from '@kit/commands/commandRegistry';
import { Keys } from '@kit/commands/Keys';
import { useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { useAppDispatch, useAppSelector } from '@store/hooks';
import { preferencesChanged } from '@store/preferences';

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
  toggle: { alignSelf: 'flex-start' },
  note: { flexShrink: 0 },
  keys: { minWidth: 0, padding: '2px 0' },
});

type Shortcut = Pick<Command, 'title' | 'accepts'> & { keys: string };

/** Lists the keys in force, from the same commands that answer them, and lets the user choose others. */
export function ShortcutHelp({ scopes, onClose }: { scopes: readonly Scope[]; onClose: () => void }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const dispatch = useAppDispatch();
  const { singleKeyShortcuts, keyBindings } = useAppSelector(({ preferences }) => preferences);
  const [recording, setRecording] = useState<{ keys: string; prefix?: string }>();
  const [refusal, setRefusal] = useState<string>();
  const all = [{ keys: PALETTE_KEYS, title: t('palette.title') }, ...scopes.flatMap(({ commands }) => commands)].filter(
    (command): command is Shortcut => Boolean(command.keys),
  );
  // A command that takes its key in some places only, as a detail page's does outside the rows, shares the line.
  const shortcuts = all.filter(
    ({ keys, accepts }, index) =>
      !all.slice(0, index).some((inner) => inner.keys === keys && (accepts ?? inner.accepts)),
  );

  const record = (event: KeyboardEvent, { keys }: Shortcut): void => {
    if (recording?.keys !== keys || ['Tab', 'Shift', 'Control', 'Meta', 'Alt'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    const press = spellPress(event);
    if (press === PREFIX_KEY && !recording.prefix) return setRecording({ keys, prefix: `${press}>` });
    setRecording(undefined);
    if (event.key === 'Escape') return undefined;
    if (!press || (recording.prefix && !/^[a-z]$/.test(press))) return setRefusal(t('shortcuts.unusable'));
    const chosen = (recording.prefix ?? '') + press;
    const taken = all.find((other) => other.keys !== keys && overlap(keysInForce(other.keys, keyBindings), chosen));
    if (taken) return setRefusal(t('shortcuts.taken', { name: taken.title }));
    return void dispatch(preferencesChanged({ keyBindings: { ...keyBindings, [keys]: chosen } }));
  };
  const buttons = (
    <>
      <Button appearance="primary" onClick={() => onClose()}>
        {t('close')}
      </Button>
      <Button
        disabledFocusable={Object.keys(keyBindings).length === 0}
        onClick={() => dispatch(preferencesChanged({ keyBindings: {} }))}
      >
        {t('shortcuts.reset')}
      </Button>
    </>
  );
  return (
    <Modal title={t('shortcuts.title')} size="wide" onClose={onClose} buttons={buttons}>
      <Switch
        className={styles.toggle}
        label={t('shortcuts.singleKeys')}
        checked={singleKeyShortcuts}
        onChange={(_, { checked }) => dispatch(preferencesChanged({ singleKeyShortcuts: checked }))}
      />
      <MessageBar className={styles.note} intent={refusal ? 'error' : 'info'} layout="multiline">
        <MessageBarBody role="status">{refusal ?? t('shortcuts.howToRebind')}</MessageBarBody>
      </MessageBar>
      <dl className={styles.list}>
        {shortcuts.map((shortcut, index) => {
          const { keys, title } = shortcut;
          const shown = recording?.keys === keys ? t('shortcuts.press') : <Keys keys={keys} isSpoken />;
          return (
            <div key={index} className={styles.row}>
              <dt>{title}</dt>
              <dd>
                {canBeRebound(keys) ? (
                  <Button
                    className={styles.keys}
                    appearance="subtle"
                    size="small"
                    aria-description={t('shortcuts.rebind', { name: title })}
                    onClick={() => {
                      setRefusal(undefined);
                      setRecording({ keys });
                    }}
                    onKeyDown={(event) => record(event, shortcut)}
                    onBlur={() => setRecording(undefined)}
                  >
                    {shown}
                  </Button>
                ) : (
                  shown
                )}
              </dd>
            </div>
          );
        })}
      </dl>
    </Modal>
  );
}
