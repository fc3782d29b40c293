import { makeStyles, Spinner, tokens } from '@fluentui/react-components';
import type { ReactNode, RefObject } from 'react';
import { CommandButton } from '../commands/CommandControls';
import type { Command } from '../commands/commandRegistry';
import { CommandScope } from '../commands/CommandScope';
import { Keys } from '../commands/Keys';
import { type MessageKey, useText } from '../text/useText';
import { PHONE } from '../ui/layout';
import { FormFields } from './FormFields';
import { LeaveGuard } from './LeaveGuard';
import type { Form } from './useForm';

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' },
  scroller: { flex: 1, overflowY: 'auto', margin: '0 -4px', padding: '8px 4px 24px' },
  buttons: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '8px',
    padding: '10px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  hint: {
    marginLeft: 'auto',
    color: tokens.colorNeutralForeground3,
    fontSize: tokens.fontSizeBase200,
    [PHONE]: { display: 'none' },
  },
});

interface FormLayoutProps {
  form: Form;
  onSave: () => void;
  /** The buttons after Save. */
  commands?: readonly Command[];
  isLeaving: RefObject<boolean>;
  /** The main button's title, where the form does more than save. */
  saveTitle?: MessageKey;
}

/** A form that fills a page or a tab: the fields scroll, and the buttons stay in view. */
export function FormLayout({ form, onSave, commands = [], isLeaving, saveTitle = 'save' }: FormLayoutProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { element, isDirty, isSubmitting } = form;
  const save: Command = { id: 'save', title: t(saveTitle), keys: 'mod+enter', run: onSave };
  return (
    <form
      ref={element}
      className={styles.root}
      noValidate
      aria-busy={isSubmitting}
      onSubmit={(event) => {
        event.preventDefault();
        onSave();
      }}
    >
      <CommandScope title={t('form.title')} rank="part" commands={[save, ...commands]} />
      <LeaveGuard isDirty={isDirty} isLeaving={isLeaving} />
      <div className={styles.scroller}>
        <FormFields form={form} />
      </div>
      <div className={styles.buttons}>
        <CommandButton command={save} appearance="primary" />
        {commands.map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
        {isSubmitting && <Spinner size="tiny" aria-label={t('form.saving')} />}
        <span className={styles.hint}>
          <Keys keys={save.keys} /> {t('form.savesHint')}
        </span>
      </div>
    </form>
  );
}
