import { Field, makeStyles, ProgressBar, Radio, RadioGroup, tokens } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { type ReactNode, useCallback, useState } from 'react';
import { FOR_EVIDENCE } from '@contract/access/snapshot';
import { LOCALES } from '@contract/text/language';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { sizeText } from '@kit/text/sizes';
import { Card } from '@kit/ui/Card';
import { LoadFailure } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { EXCEL_ROWS } from '@spreadsheets/limits';
import { type Form, FORMS } from '@spreadsheets/evidence/head';
import { isWhole, SCOPE_PARTS } from '@spreadsheets/evidence/scope';
import { useSnapshot } from '../data/queries';
import { Questions, SubjectQuestion, useSubjects } from '../parts/questions';
import { Note, Scroller } from '../parts/ReviewFrame';
import type { ReviewWorker } from '../worker/ReviewWorker';
import { useWorked } from '../worker/useWorked';
import { canSave, LARGEST_KEPT } from './destination';
import { SealFacts } from './SealFacts';
import { aboutExport, useExport } from './useExport';

const useStyles = makeStyles({
  hint: { display: 'block', maxWidth: '720px', color: tokens.colorNeutralForeground3 },
  progress: { maxWidth: '420px' },
});

export function ExportTab(): ReactNode {
  const styles = useStyles();
  const { viewer, language, t } = useTools();
  const { organisation } = viewer;
  const { node, group, user } = useSubjects();
  const ids = { node, group, user };
  const [chosenForm, chooseForm] = useState<Form>();
  const form = chosenForm ?? (isWhole(ids) ? 'compact' : 'rows');
  const plan = useWorked(
    useSnapshot(FOR_EVIDENCE),
    useCallback(
      (worker: ReviewWorker, file: Blob) =>
        worker.run('planEvidence', file, aboutExport({ organisation }), { node, group, user }),
      [organisation, node, group, user],
    ),
  );
  const { progress, seal, start, stop } = useExport();

  const sizes = plan.isFetching ? undefined : plan.data?.answer;
  const size = sizes?.[form];
  const obstacle = (): string | undefined => {
    if (plan.isFetching) return t('review:evidence.measuring');
    if (!size) return t('review:evidence.scopeGone');
    return canSave(size.bytes)
      ? undefined
      : t('review:evidence.cannotSave', { size: sizeText(LARGEST_KEPT, language) });
  };
  const command: Command = progress
    ? { id: 'stop', title: t('review:evidence.stop'), run: stop }
    : {
        id: 'export',
        title: t('review:evidence.export'),
        icon: <ArrowDownloadRegular />,
        keys: 'shift+e',
        blocked: obstacle(),
        run: () => size && start(form, ids, size.bytes),
      };
  const choices = FORMS.map((each) => ({
    id: each,
    title: t(`review:evidence.choose.${each}`),
    run: () => chooseForm(each),
  }));
  const labelOf = (each: Form): ReactNode => (
    <>
      {t(`review:evidence.form.${each}`)}
      {sizes && ` · ${sizeText(sizes[each].bytes, language)}`}
      <span className={styles.hint}>{t(`review:evidence.form.${each}Hint`)}</span>
    </>
  );
  if (plan.error && !progress) return <LoadFailure error={plan.error} onRetry={plan.refetch} />;
  return (
    <Scroller>
      <CommandScope title={t('navigation:evidence')} rank="part" commands={[command, ...choices]} />
      <Note text="review:evidence.exportHint" values={{ name: organisation?.name ?? '' }} />
      <Questions start={undefined}>
        {SCOPE_PARTS.map((part) => (
          <SubjectQuestion key={part} subject={part} />
        ))}
      </Questions>
      <Field label={t('review:evidence.form')}>
        <RadioGroup value={form} disabled={!!progress} onChange={(_, { value }) => chooseForm(value as Form)}>
          {FORMS.map((each) => (
            <Radio key={each} value={each} label={{ children: labelOf(each) }} />
          ))}
        </RadioGroup>
      </Field>
      <div role="status">
        {obstacle() ??
          t('review:evidence.size', {
            rows: size?.rowCount.toLocaleString(LOCALES[language]),
            size: sizeText(size?.bytes ?? 0, language),
          })}
      </div>
      {form === 'rows' && size && size.rowCount >= EXCEL_ROWS && <Note text="review:evidence.beyondSpreadsheets" />}
      <div>
        <CommandButton command={command} appearance={progress ? undefined : 'primary'} />
      </div>
      {progress && (
        <Field
          className={styles.progress}
          hint={t('doneOfTotal', {
            done: sizeText(progress.done, language),
            total: sizeText(progress.total, language),
          })}
        >
          <ProgressBar
            thickness="large"
            aria-label={t('review:evidence.export')}
            value={progress.done / progress.total}
          />
        </Field>
      )}
      {seal && (
        <Card title={t('review:evidence.done')}>
          <SealFacts seal={seal} />
          <Note text="review:evidence.keepChecksum" />
        </Card>
      )}
    </Scroller>
  );
}
