import { Button, makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { flagsOf } from '@contract/access/grants';
import { formatDate } from '@kit/text/dates';
import { type MessageKey, useLanguage, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { Status } from '@kit/values/basicFormatters';
import { actionNames, personName } from '../parts/links';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';
import { Column, Note } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';
import { compareEvidence, type Difference, type Evidence, NotEvidence, readEvidence } from './file';
import { SealFacts } from './SealFacts';

const LARGEST_MEGABYTES = 200;
const TONES = { added: 'good', removed: 'bad', changed: 'warning' } as const;
const CHANGES = ['added', 'removed', 'changed'] as const;

const useStyles = makeStyles({
  files: { display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(min(320px, 100%), 1fr))', gap: '12px' },
});

function FileCard({
  title,
  evidence,
  onRead,
}: {
  title: string;
  evidence?: Evidence;
  onRead: (read?: Evidence) => void;
}): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [fault, setFault] = useState<{ text: MessageKey; name: string }>();
  const read = async (file: File): Promise<void> => {
    const { name, size } = file;
    setFault(undefined);
    onRead(undefined);
    if (size > LARGEST_MEGABYTES * 1e6) return setFault({ text: 'review:evidence.tooLarge', name });
    try {
      onRead(readEvidence(new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      setFault({ text: `review:evidence.${error instanceof NotEvidence ? error.fault : 'unreadable'}`, name });
    }
  };
  return (
    <Card title={title}>
      {evidence && <SealFacts seal={evidence} />}
      {fault && (
        <MessageBar intent="error" layout="multiline" role="alert">
          <MessageBarBody>{t(fault.text, { name: fault.name, size: LARGEST_MEGABYTES })}</MessageBarBody>
        </MessageBar>
      )}
      <input
        ref={input}
        type="file"
        accept=".csv"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) void read(file);
          target.value = '';
        }}
      />
      <div>
        <Button onClick={() => input.current?.click()}>{t('form.chooseFile')}</Button>
      </div>
    </Card>
  );
}

function Details({ difference: { row, was } }: { difference: Difference }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const worded = (column: Difference['was'][number]['column'], value: string): string =>
    (column === 'ends'
      ? formatDate(value, language)
      : column === 'actions'
        ? actionNames(flagsOf(value.split(' ')), t)
        : value) || '–';
  if (was.length === 0) return t('pair', { name: t('review:rules'), value: row.rules });
  return was.map(({ column, value }) => (
    <div key={column}>
      {t('pair', { name: t(`review:${column}`), value: `${worded(column, value)} → ${worded(column, row[column])}` })}
    </div>
  ));
}

const textOf = ({ row }: Difference): string => Object.values(row).join('\n');

function Differences({ files }: { files: [Evidence, Evidence] }): ReactNode {
  const t = useText();
  const [first, second] = files;
  const [chosen, setChosen] = useState<Difference['change'][]>([]);
  const differences = useMemo(
    () =>
      Date.parse(first.time) <= Date.parse(second.time)
        ? compareEvidence(first, second)
        : compareEvidence(second, first),
    [first, second],
  );
  const shown = useMemo(
    () => differences.filter(({ change }) => chosen.length === 0 || chosen.includes(change)),
    [differences, chosen],
  );
  const columns: ResultColumn<Difference>[] = [
    {
      title: 'review:change',
      cell: ({ change }) => <Status tone={TONES[change]}>{t(`review:change.${change}`)}</Status>,
      isNarrow: true,
    },
    { title: 'review:user', cell: ({ row }) => personName(row) },
    { title: 'review:target', cell: ({ row }) => row.target },
    { title: 'review:systemUser', cell: ({ row }) => row.system_user },
    { title: 'detail.facts', cell: (difference) => <Details difference={difference} /> },
  ];
  const options = CHANGES.map((key) => ({
    key,
    text: `${t(`review:change.${key}`)} ${differences.filter(({ change }) => change === key).length}`,
  }));
  return (
    <>
      {first.organisation.id !== second.organisation.id && <Note text="review:evidence.twoOrganisations" />}
      <ResultTable
        label={t('review:evidence.differences')}
        items={shown}
        columns={columns}
        textOf={textOf}
        empty="review:evidence.same"
        tools={() => <Toggles label={t('review:change')} options={options} chosen={chosen} onChange={setChosen} />}
      />
    </>
  );
}

export function CompareTab(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [first, setFirst] = useState<Evidence>();
  const [second, setSecond] = useState<Evidence>();
  return (
    <Column>
      <Note text="review:evidence.compareHint" />
      <div className={styles.files}>
        <FileCard title={t('review:evidence.first')} evidence={first} onRead={setFirst} />
        <FileCard title={t('review:evidence.second')} evidence={second} onRead={setSecond} />
      </div>
      {first && second && <Differences files={[first, second]} />}
    </Column>
  );
}
