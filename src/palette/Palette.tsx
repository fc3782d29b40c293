import { type ReactNode, useState } from 'react';
import { holds, PERMISSION_BITS, ROLES } from '@contract/identity/roles';
import { choose } from '@kit/commands/commandRegistry';
import { Keys } from '@kit/commands/Keys';
import { type MessageKey, useText } from '@kit/text/useText';
import { ModalSurface } from '@kit/ui/Modal';
import { useViewer } from '@store/hooks';
import { isAsking, openQuestions } from './answering';
import { Chooser, type Modifiers } from './Chooser';
import { FirstStage } from './FirstStage';
import { Habits } from './habits';
import { QuestionStage } from './QuestionStage';
import type { Entry } from './ranking';
import { RecordStage } from './RecordStage';
import type { Choice } from './sentences/reading';
import type { Offer } from './stage';
import { firstQuestionOf, type Step } from './steps';
import { usePaletteStyles } from './styles';
import { useScopes } from './useScopes';
import { useVocabulary } from './useVocabulary';

function roleName(role: number): MessageKey {
  if (holds(role, ROLES.SuperAdmin)) return 'role.superAdmin';
  return holds(role, PERMISSION_BITS.admin)
    ? 'role.admin'
    : holds(role, PERMISSION_BITS.audit)
      ? 'role.auditor'
      : 'role.user';
}

interface PaletteProps {
  /** The dialog that it opens over, if any. */
  beneath: object | undefined;
  /** The step to open at, when a button or a key started a command that has questions. */
  start?: Step;
  onClose: () => void;
}

function Steps({ beneath, start, onClose }: PaletteProps): ReactNode {
  const styles = usePaletteStyles();
  const t = useText();
  const { organisation, role, profile } = useViewer();
  const scopes = useScopes(beneath);
  const [habits] = useState(() => new Habits(profile.id));
  const vocabulary = { ...useVocabulary(), habitOf: habits.strengthOf };
  const [query, setQuery] = useState('');
  const [choice, setChoice] = useState<Choice>();
  /** Each step remembers the text that led to it, for the way back. */
  const [trail, setTrail] = useState<{ step: Step; before: string }[]>(start ? [{ step: start, before: '' }] : []);
  const step = trail.at(-1)?.step;

  const forward = (next: Step): void => {
    setTrail([...trail, { step: next, before: query }]);
    setQuery('');
  };
  const back = (): void => {
    setQuery(trail.at(-1)?.before ?? '');
    setTrail(trail.slice(0, -1));
  };
  const take = (entry: Entry, modifiers: Modifiers): void => {
    if (entry.completion) {
      setChoice(entry.choice);
      return setQuery(entry.completion);
    }
    const isCommand = step ? 'page' in step : !entry.next && !entry.parts;
    if (isCommand) habits.note(entry.id);
    const question = isAsking(entry) && (entry.next ?? firstQuestionOf(entry));
    if (question) return forward(question);
    onClose();
    return choose(entry, modifiers);
  };
  const prompt = !step
    ? 'palette.example'
    : 'page' in step
      ? 'palette.whichAction'
      : openQuestions(step.questionnaire, step.answers)[0]?.title;
  const children = (offer: Offer): ReactNode => (
    <Chooser
      offer={{ ...offer, isLoading: offer.isLoading || vocabulary.isLoading }}
      trail={trail.flatMap((each) => each.step.label)}
      prompt={t(prompt ?? 'palette.prompt')}
      query={query}
      onQuery={setQuery}
      onTake={take}
      onForward={forward}
      onBack={back}
    />
  );
  const shared = { query, vocabulary, children };

  return (
    <>
      {!step ? (
        <FirstStage scopes={scopes} habits={habits} choice={choice} {...shared} />
      ) : 'page' in step ? (
        <RecordStage step={step} {...shared} />
      ) : (
        <QuestionStage key={trail.length} step={step} {...shared} />
      )}
      <div className={styles.footer}>
        <span className={styles.quiet}>
          {[role === ROLES.User ? undefined : organisation?.name, t(roleName(role))].filter(Boolean).join(' · ')}
        </span>
        <span className={styles.quiet}>
          <Keys keys="enter" /> {t('palette.run')} &nbsp; <Keys keys={step ? 'backspace' : 'mod+enter'} />{' '}
          {t(step ? 'back' : 'palette.newTab')} &nbsp; <Keys keys="escape" /> {t('close')}
        </span>
      </div>
    </>
  );
}

/** The text lives further in, so that a key does not render Fluent's dialog again. */
export default function Palette(props: PaletteProps): ReactNode {
  const styles = usePaletteStyles();
  const t = useText();
  return (
    <ModalSurface className={styles.surface} label={t('palette.title')} onClose={props.onClose}>
      <Steps {...props} />
    </ModalSurface>
  );
}
