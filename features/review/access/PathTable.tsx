import { makeStyles, tokens } from '@fluentui/react-components';
import { Fragment, type ReactNode, useMemo, useState } from 'react';
import type { AccessSnapshot, AccessScope } from '@contract/access/snapshot';
import { type AccessPath, PATH_STATES, type PathState, pathsOf } from '@contract/access/paths';
import { useCatalogue } from '@kit/registry/catalogue';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { Empty, Status, type Tone } from '@kit/values/basicFormatters';
import { useSnapshot } from '../data/queries';
import { actionNames, GrantLink, isoOf, PersonLink, personName, TargetLink, Time } from '../parts/links';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';
import { WhenRead } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';

const TONES: Record<PathState, Tone> = {
  live: 'good',
  future: 'unknown',
  expired: 'off',
  inactive: 'off',
  unusable: 'warning',
};

const useStyles = makeStyles({
  quiet: { color: tokens.colorNeutralForeground3 },
  step: { display: 'inline-block' },
  end: { display: 'inline-block', fontWeight: tokens.fontWeightSemibold },
  detail: { display: 'block', color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
});

function State({ path: { state, reasons, grant, needsApproval, heldNames } }: { path: AccessPath }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const date = formatDate(isoOf(grant.starts), useLanguage(), 'short');
  const details = [...reasons, ...(needsApproval ? (['approvalRequired'] as const) : [])];
  return (
    <>
      <Status tone={TONES[state]}>{t(`review:state.${state}`)}</Status>
      {details.map((reason) => (
        <span key={reason} className={styles.detail}>
          {t(`review:short.${reason}`, { date })}
        </span>
      ))}
      {heldNames.length > 0 && (
        <span className={styles.detail}>{t('review:short.approvalByName', { usernames: heldNames.join(', ') })}</span>
      )}
    </>
  );
}

function Steps({ path: { person, group, grant, node, target } }: { path: AccessPath }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const catalogue = useCatalogue();
  const steps = [
    ['user', <PersonLink key="" person={person} />],
    ['group', group && <TextLink to={catalogue.link('groups', 'detail', { id: group.id })}>{group.name}</TextLink>],
    ['rule', <GrantLink key="" grant={grant} />],
    ['node', node && <TextLink to={catalogue.link('assets', 'list', { node: node.id })}>{node.path}</TextLink>],
    [target.kind, <TargetLink key="" target={target} />],
  ] as const;
  return steps
    .filter(([, content]) => content)
    .map(([kind, content], index) => (
      <Fragment key={kind}>
        {index > 0 && <span className={styles.quiet}> → </span>}
        <span
          className={kind === 'user' || kind === target.kind ? styles.end : styles.step}
          title={t(`review:${kind}`)}
        >
          {content}
        </span>
      </Fragment>
    ));
}

function Actions({ path }: { path: AccessPath }): ReactNode {
  return actionNames(path.grant.actions, useText()) || <Empty />;
}

const COLUMNS: ResultColumn<AccessPath>[] = [
  { title: 'review:state', cell: (path) => <State path={path} />, isNarrow: true },
  { title: 'review:path', cell: (path) => <Steps path={path} /> },
  { title: 'navigation:systemUsers', cell: (path) => path.systemUsers.map(({ name }) => name).join(', ') || <Empty /> },
  { title: 'review:actions', cell: (path) => <Actions path={path} /> },
  { title: 'review:ends', cell: ({ ends }) => <Time time={ends} />, isNarrow: true },
];

const textOf = ({ person, group, grant, node, target, systemUsers }: AccessPath): string =>
  [personName(person), group?.name, grant.name, node?.path, target.name, target.address]
    .concat(systemUsers.map(({ name }) => name))
    .join('\n');

function Paths({ snapshot }: { snapshot: AccessSnapshot }): ReactNode {
  const t = useText();
  const [states, setStates] = useState<PathState[]>([]);
  const paths = useMemo(() => pathsOf(snapshot), [snapshot]);
  const shown = useMemo(
    () => paths.filter(({ state }) => states.length === 0 || states.includes(state)),
    [paths, states],
  );
  const options = PATH_STATES.map((key) => ({ key, count: paths.filter(({ state }) => state === key).length }))
    .filter(({ key, count }) => count > 0 || states.includes(key))
    .map(({ key, count }) => ({ key, text: `${t(`review:state.${key}`)} ${count}` }));
  return (
    <ResultTable
      label={t('review:paths')}
      items={shown}
      columns={COLUMNS}
      textOf={textOf}
      empty="review:noPaths"
      tools={() => <Toggles label={t('review:state')} options={options} chosen={states} onChange={setStates} />}
    />
  );
}

export function PathTable({ scope }: { scope: AccessScope }): ReactNode {
  return <WhenRead reading={useSnapshot(scope)}>{(snapshot) => <Paths snapshot={snapshot} />}</WhenRead>;
}
