import { Button, Field, Input, Link, makeStyles, tokens } from '@fluentui/react-components';
import { DeleteRegular } from '@fluentui/react-icons/svg/delete';
import { LinkRegular } from '@fluentui/react-icons/svg/link';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { CONSOLE_BASE } from '@contract/api/http';
import { useAppSelector, useOrganisationId } from '@store/hooks';
import { viewForgotten, viewSaved } from '@store/savedViews';
import { copyAndSay } from '../../ui/clipboard';
import { Modal } from '../../ui/Modal';
import { useTools } from '../../ui/useTools';
import type { Arrangement } from '../columns/arrangement';
import { changeQuery } from './query';

const useStyles = makeStyles({
  form: { display: 'flex', alignItems: 'flex-start', gap: '8px', '& > button': { marginTop: '26px' } },
  name: { flex: 1, minWidth: 0, overflowWrap: 'anywhere' },
  list: { margin: 0, padding: 0, listStyleType: 'none' },
  view: {
    display: 'flex',
    alignItems: 'center',
    minHeight: '34px',
    borderTop: `1px solid ${tokens.colorNeutralStroke3}`,
  },
});

export default function SavedViews({
  columns: arranged,
  onClose,
}: {
  columns: readonly Arrangement[];
  onClose: () => void;
}): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { dispatch, navigate, notify, t } = tools;
  const { pathname, search } = useLocation();
  const organisation = useOrganisationId();
  const views = useAppSelector(({ savedViews }) => savedViews).filter((view) => view.pathname === pathname);
  const [name, setName] = useState('');
  const columns = arranged.flatMap(({ field, isVisible }) => (isVisible ? [field] : [])).join(',');
  const present = changeQuery(new URLSearchParams(search), { columns, oid: undefined }).toString();

  // A link names its organisation, as whoever opens it may be in another.
  const copyLink = (query: string): void =>
    copyAndSay(
      `${window.location.origin}${CONSOLE_BASE}${pathname}?${changeQuery(new URLSearchParams(query), { oid: organisation }).toString()}`,
      tools,
    );
  const save = (event: FormEvent): void => {
    event.preventDefault();
    if (!name.trim()) return;
    dispatch(viewSaved({ name: name.trim(), pathname, search: present }));
    notify({ intent: 'success', text: t('views.saved', { name: name.trim() }) });
    onClose();
  };
  const buttons = (
    <>
      <Button icon={<LinkRegular />} onClick={() => copyLink(present)}>
        {t('views.copyLink')}
      </Button>
      <Button onClick={() => onClose()}>{t('close')}</Button>
    </>
  );
  return (
    <Modal title={t('views.title')} buttons={buttons} onClose={onClose}>
      <form className={styles.form} onSubmit={save}>
        <Field
          className={styles.name}
          label={t('views.name')}
          hint={t(views.some((view) => view.name === name.trim()) ? 'views.replaces' : 'views.hint')}
        >
          <Input value={name} maxLength={80} required onChange={(_, { value }) => setName(value)} />
        </Field>
        <Button type="submit" appearance="primary">
          {t('save')}
        </Button>
      </form>
      <ul className={styles.list}>
        {views.map((view) => (
          <li key={view.name} className={styles.view}>
            <Link
              className={styles.name}
              onClick={() => {
                onClose();
                void navigate(`${pathname}?${view.search}`);
              }}
            >
              {view.name}
            </Link>
            <Button
              appearance="subtle"
              size="small"
              icon={<LinkRegular />}
              aria-label={t('pair', { name: t('views.copyLink'), value: view.name })}
              onClick={() => copyLink(view.search)}
            />
            <Button
              appearance="subtle"
              size="small"
              icon={<DeleteRegular />}
              aria-label={t('removeNamed', { name: view.name })}
              onClick={() => dispatch(viewForgotten(view))}
            />
          </li>
        ))}
      </ul>
    </Modal>
  );
}
