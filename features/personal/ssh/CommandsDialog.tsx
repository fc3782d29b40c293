import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { AnswerOf } from '@contract/endpoints';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { copyAndSay } from '@kit/ui/clipboard';
import { Modal } from '@kit/ui/Modal';
import { useTools } from '@kit/ui/useTools';

type Props = AnswerOf<'sshCommands'> & { host: string; onClose: () => void };

const useStyles = makeStyles({
  choice: { display: 'grid', justifyItems: 'start', gap: '6px', marginBottom: '16px' },
  code: { fontFamily: tokens.fontFamilyMonospace, overflowWrap: 'anywhere' },
  note: { color: tokens.colorNeutralForeground3, overflowWrap: 'anywhere' },
});

/** For a host on which the viewer has several accounts. */
export default function CommandsDialog({ host, commands, fingerprint, onClose }: Props): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const title = t('personal:ssh.commandsFor', { host });
  const choices = commands.map(({ system_user: name, command: text }) => {
    const run = (): void => {
      copyAndSay(text, tools, t('personal:ssh.copied', { command: text }));
      onClose();
    };
    const copy: Command = { id: text, title: t('personal:ssh.copyAs', { name }), run };
    return { text, copy };
  });
  return (
    <Modal
      title={title}
      size="medium"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      <CommandScope title={title} rank="part" commands={choices.map(({ copy }) => copy)} />
      {choices.map(({ text, copy }) => (
        <div key={text} className={styles.choice}>
          <code className={styles.code}>{text}</code>
          <CommandButton command={copy} />
        </div>
      ))}
      <div className={styles.note}>{t('personal:ssh.fingerprint', { fingerprint })}</div>
    </Modal>
  );
}
