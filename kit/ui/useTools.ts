import { createContext, createElement, type ReactNode, useContext, useMemo } from 'react';
import { type NavigateFunction, useNavigate } from 'react-router-dom';
import type { Language } from '@contract/text/language';
import type { Namespace } from '@locales/console';
import { isApiError, isInDoubt } from '@store/apiError';
import { useAppDispatch, useOrganisationId, useSend, useViewer } from '@store/hooks';
import { type Notice, noticePosted } from '@store/notices';
import type { Send } from '@store/send';
import type { AppDispatch } from '@store/store';
import type { Viewer } from '@store/viewer';
import { type Catalogue, useCatalogue } from '../registry/catalogue';
import { describeError } from '../text/describeError';
import { type Translate, useTexts } from '../text/useText';
import { type Dialogs, useDialogs } from './dialogs';

/** What an action, or any other handler, works with. */
export interface Tools {
  viewer: Viewer;
  /** Runs an endpoint in `organisation`, which was the current one when these tools were made. */
  send: Send;
  organisation: string | undefined;
  catalogue: Catalogue;
  dialogs: Dialogs;
  dispatch: AppDispatch;
  navigate: NavigateFunction;
  t: Translate;
  language: Language;
  /** For a dialog that brings its own texts. */
  loadTexts: (namespace: Namespace) => Promise<void>;
  notify: (notice: Notice) => void;
  /** Says that something failed, and why. */
  reportFailure: (error: unknown, text?: string) => void;
}

function useNewTools(): Tools {
  const viewer = useViewer();
  const send = useSend();
  const organisation = useOrganisationId();
  const catalogue = useCatalogue();
  const dialogs = useDialogs();
  const dispatch = useAppDispatch();
  const navigate = useNavigate();
  const { t, language, i18n } = useTexts();
  return useMemo(() => {
    const notify: Tools['notify'] = (notice) => void dispatch(noticePosted(notice));
    const reportFailure: Tools['reportFailure'] = (error, text) => {
      // An expired sign-in has its own prompt.
      if (isApiError(error) && error.status === 401) return;
      if (!isApiError(error)) console.error(error);
      notify({
        intent: 'error',
        // The caller's text says that it failed, which nobody knows.
        text: isInDoubt(error) ? t('error.inDoubt') : text,
        error: isApiError(error) ? error : { status: 500, body: { detail: describeError(error, t) } },
      });
    };
    const loadTexts: Tools['loadTexts'] = (namespace) => i18n.loadNamespaces(namespace);
    return {
      viewer,
      send,
      organisation,
      catalogue,
      dialogs,
      dispatch,
      navigate,
      t,
      language,
      loadTexts,
      notify,
      reportFailure,
    };
  }, [viewer, send, organisation, catalogue, dialogs, dispatch, navigate, t, language, i18n]);
}

const ToolsContext = createContext<Tools | undefined>(undefined);

/** One set serves everybody: each cell of a table reads it, and it does not change with the address. */
export function ToolsProvider({ children }: { children: ReactNode }): ReactNode {
  return createElement(ToolsContext, { value: useNewTools() }, children);
}

export function useTools(): Tools {
  const tools = useContext(ToolsContext);
  if (!tools) throw new Error('No tools are provided');
  return tools;
}
