import { Checkbox, Field, makeStyles, ProgressBar, Radio, RadioGroup } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import type { LoggedName } from '@contract/sessions/logs';
import { type Language, LANGUAGE_NAMES, LANGUAGES, LOCALES } from '@contract/text/language';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { DateRangePicker } from '@kit/list/search/DateRangePicker';
import { periodParameters, readRange } from '@kit/list/search/period';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { describeError } from '@kit/text/describeError';
import { sizeText } from '@kit/text/sizes';
import { Card } from '@kit/ui/Card';
import { PageFrame } from '@kit/ui/PageFrame';
import { useTools } from '@kit/ui/useTools';
import { CodeValue } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';
import { canSave, LARGEST_KEPT } from '../evidence/destination';
import { Question, Questions } from '../parts/questions';
import { Note, Scroller } from '../parts/ReviewFrame';
import { NamesPicker } from './NamesPicker';
import { usePackExport } from './usePackExport';

const USUAL_DAYS = 30;

const useStyles = makeStyles({ progress: { maxWidth: '420px' }, period: { justifySelf: 'start' } });

const lines = (names: readonly LoggedName[]): string => names.map(({ value }) => value).join('\n');

function Saved({ name }: { name: string }): ReactNode {
  const { t } = useTools();
  const fingerprint = useOperation('trailState').data?.fingerprint;
  return (
    <Card title={t('review:pack.done')}>
      <Note text="review:pack.howToVerify" />
      <CodeValue value={`gatehouse verify ${name}${fingerprint ? ` --fingerprint ${fingerprint}` : ''}`} />
    </Card>
  );
}

export default function AuditPackPage(): ReactNode {
  const styles = useStyles();
  const { viewer, language, t } = useTools();
  const [query, changeQuery] = usePageQuery();
  const [now] = useState(() => DateTime.local());
  const [people, setPeople] = useState<LoggedName[]>([]);
  const [hosts, setHosts] = useState<LoggedName[]>([]);
  const [withRecordings, setWithRecordings] = useState(true);
  const [chosenLanguage, chooseLanguage] = useState<Language>();
  const { progress, saved, start, stop } = usePackExport();

  const range = readRange(query, USUAL_DAYS, now);
  const period = { ...range, start: range.start ?? DateTime.fromMillis(0) };
  const order = {
    ...periodParameters(period),
    user: lines(people),
    asset: lines(hosts),
    recordings: String(withRecordings),
  };
  const { data, isCurrent, error } = useOperation('auditPackPlan', order, true, { quiet: true });
  const plan = isCurrent ? data : undefined;
  const obstacle = (): string | undefined => {
    if (error) return describeError(error, t);
    if (!plan) return t('review:evidence.measuring');
    return canSave(plan.bytes) ? undefined : t('review:pack.cannotSave', { size: sizeText(LARGEST_KEPT, language) });
  };
  const name = `audit-pack_${period.start.toISODate()}_${period.end.toISODate()}.tar.gz`;
  const command: Command = progress
    ? { id: 'stop', title: t('review:evidence.stop'), run: stop }
    : {
        id: 'export',
        title: t('review:pack.export'),
        icon: <ArrowDownloadRegular />,
        keys: 'shift+e',
        blocked: obstacle(),
        run: () => plan && start(name, { ...order, language: chosenLanguage ?? language }, plan.bytes),
      };
  const figure = (count = 0): string => count.toLocaleString(LOCALES[language]);
  return (
    <PageFrame>
      <Scroller>
        <CommandScope title={t('navigation:auditPack')} rank="part" commands={[command]} />
        <Note text="review:pack.hint" values={{ name: viewer.organisation?.name ?? '' }} />
        <Field label={t('range.title')}>
          <div className={styles.period}>
            <DateRangePicker range={range} onChange={changeQuery} />
          </div>
        </Field>
        <Questions start={undefined}>
          <Question name="user" label={t('review:users')}>
            {(control) => <NamesPicker kind="users" names={people} onChange={setPeople} control={control} />}
          </Question>
          <Question name="asset" label={t('review:assets')}>
            {(control) => <NamesPicker kind="assets" names={hosts} onChange={setHosts} control={control} />}
          </Question>
        </Questions>
        <Field label={t('review:pack.language')}>
          <RadioGroup
            layout="horizontal"
            value={chosenLanguage ?? language}
            onChange={(_, { value }) => chooseLanguage(value as Language)}
          >
            {LANGUAGES.map((each) => (
              <Radio key={each} value={each} label={LANGUAGE_NAMES[each]} />
            ))}
          </RadioGroup>
        </Field>
        <Field hint={t('review:pack.recordingsHint')}>
          <Checkbox
            label={t('review:pack.recordings')}
            checked={withRecordings}
            onChange={(_, { checked }) => setWithRecordings(checked === true)}
          />
        </Field>
        <div role="status">
          {obstacle() ?? t('review:pack.size', { sessions: figure(plan?.sessions), rows: figure(plan?.rows) })}
        </div>
        <div>
          <CommandButton command={command} appearance={progress ? undefined : 'primary'} />
        </div>
        {progress && (
          <Field className={styles.progress} hint={t(`review:pack.${progress.stage}`)}>
            <ProgressBar thickness="large" aria-label={t('review:pack.export')} value={progress.share} />
          </Field>
        )}
        {saved && <Saved name={saved} />}
      </Scroller>
    </PageFrame>
  );
}
