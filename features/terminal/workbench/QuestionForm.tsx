import { Button, Field, Input, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Question } from '@contract/sessions/terminal';
import { useText } from '@kit/text/useText';

const useStyles = makeStyles({
  form: {
    position: 'absolute',
    zIndex: 15,
    top: '10vh',
    left: '50%',
    transform: 'translateX(-50%)',
    boxSizing: 'border-box',
    width: 'min(420px, 100% - 32px)',
    padding: '20px',
    display: 'grid',
    gap: '14px',
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground1,
    boxShadow: tokens.shadow16,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

interface QuestionFormProps {
  question: Question;
  isActive: boolean;
  onAnswer: (text: string) => void;
}

/** What the host asks while signing in, such as a one-time code. */
export function QuestionForm({ question, isActive, onAnswer }: QuestionFormProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [answered, setAnswered] = useState<Question>();
  const isOpen = answered !== question;
  useEffect(() => void (isActive && isOpen && input.current?.focus()), [isActive, isOpen]);
  if (!isOpen) return null;
  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer(text);
        setText('');
        setAnswered(question);
      }}
    >
      <Field label={question.text} hint={t('terminal:questionHint')}>
        <Input
          ref={input}
          type={question.isSecret ? 'password' : 'text'}
          autoComplete="one-time-code"
          value={text}
          onChange={(_, { value }) => setText(value)}
        />
      </Field>
      <Button type="submit" appearance="primary">
        {t('terminal:answer')}
      </Button>
    </form>
  );
}
