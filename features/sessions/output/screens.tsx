import { makeStyles, tokens } from '@fluentui/react-components';
import { PlayRegular } from '@fluentui/react-icons/svg/play';
import type { ReactNode } from 'react';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { OutputRow } from '@contract/endpoints/output';
import { userAndAssetFilters } from '@features/audits/public';
import type { Action } from '@kit/actions/action';
import { defineScreens } from '@kit/screens';
import { exportRows } from '@kit/transfer/actions';
import { TRUNCATE } from '@kit/ui/layout';
import { linkTo } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { OpenSession } from '../commands/parts';

/** Enough for the transcript to know the line by. */
const LINKED_LENGTH = 100;

const useStyles = makeStyles({
  line: {
    ...TRUNCATE,
    color: tokens.colorBrandForegroundLink,
    fontFamily: tokens.fontFamilyMonospace,
    fontSize: '13px',
    textDecorationLine: 'none',
    ':hover': { textDecorationLine: 'underline' },
  },
});

/** The line goes after the `#`, which no server or proxy gets to log. */
function replayAddress({ session, seconds, line, org_id }: OutputRow): string {
  const start = Array.from(line.replace(/^…/, '').trim()).slice(0, LINKED_LENGTH).join('');
  const address = buildUrl(SERVER_PAGES.replay, { id: session, seconds, oid: org_id });
  return `${address}#${new URLSearchParams({ line: start }).toString()}`;
}

function Line({ row }: FormatterProps<OutputRow>): ReactNode {
  return (
    <a
      data-whole
      className={useStyles().line}
      href={replayAddress(row)}
      target="_blank"
      rel="noopener"
      title={row.line}
    >
      {row.line}
    </a>
  );
}

const replay: Action<OutputRow> = {
  id: 'replay',
  title: 'sessions:replayFromHere',
  icon: <PlayRegular />,
  keys: 'p',
  target: 'one',
  run: ({ row }) => void window.open(replayAddress(row), '_blank', 'noopener'),
};

export default defineScreens('output', {
  list: {
    // Whoever asks who saw something does not know when.
    days: Infinity,
    hasHistogram: false,
    columns: [
      { field: 'line', cell: Line },
      'datetime',
      'user',
      'asset',
      { field: 'session', cell: linkTo({ resource: 'sessions', id: 'session', content: OpenSession }) },
    ],
    more: ['system_user', 'seconds', 'org_name'],
    nameFilters: userAndAssetFilters,
    hiddenFilters: ['user_id', 'asset_id'],
  },
  actions: [replay, exportRows],
});
