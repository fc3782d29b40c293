import { makeStyles, MessageBar, MessageBarBody, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Holding } from '@contract/identity/leaving';
import type { Answer } from '@kit/commands/question';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { useHoldConfirmation } from '@kit/ui/ConfirmDialog';
import { Loading } from '@kit/ui/Placeholder';
import { useOperation } from '@store/hooks';

const MOST_LINES = 100;

const useStyles = makeStyles({
  title: { margin: 0, fontSize: tokens.fontSizeBase300, fontWeight: tokens.fontWeightSemibold },
  lines: { margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
});

function Part({ title, lines }: { title: string; lines: readonly string[] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <section aria-label={title}>
      <h3 className={styles.title}>{title}</h3>
      <ul className={styles.lines}>
        {lines.slice(0, MOST_LINES).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
        {lines.length > MOST_LINES && <li>{t('andMore', { count: lines.length - MOST_LINES })}</li>}
        {lines.length === 0 && <li>{t('users:leaving.nothing')}</li>}
      </ul>
    </section>
  );
}

export function Preview({ id, successor }: { id: string; successor: Answer }): ReactNode {
  const t = useText();
  // An earlier dialog's answer may be out of date.
  const [version] = useState(Date.now);
  const parameters = { id, successor: successor.value };
  const { data, error } = useOperation('previewOffboarding', parameters, true, { quiet: true, version });
  useHoldConfirmation(data === undefined);
  if (error) {
    return (
      <MessageBar intent="error" layout="multiline">
        <MessageBarBody>{describeError(error, t)}</MessageBarBody>
      </MessageBar>
    );
  }
  if (!data) return <Loading />;
  const places = new Set([...data.removed, ...data.handed_over].flatMap(({ organisation }) => organisation || []));
  const lineOf = ({ kind, name, organisation }: Holding): string =>
    t('pair', {
      name: t(`users:leaving.kind.${kind}`),
      value: organisation && places.size > 1 ? `${name} · ${organisation}` : name,
    });
  return (
    <>
      <Part title={t('users:leaving.willRemove')} lines={data.removed.map(lineOf)} />
      <Part title={t('users:leaving.willHandOver', { name: successor.label })} lines={data.handed_over.map(lineOf)} />
      <Part title={t('users:leaving.willOffer')} lines={data.secrets.map(({ name }) => name)} />
      <Part title={t('users:leaving.willCheck')} lines={data.hosts} />
      {data.other_organisations > 0 && <div>{t('users:leaving.others', { total: data.other_organisations })}</div>}
    </>
  );
}
