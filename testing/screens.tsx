import { render, screen } from '@testing-library/react';
import { createStore } from '@store/store';
import { createApplication } from '../src/application';
import { signIn } from './console';

/** The whole console, signed in to this test file's server and showing a page. */
export async function openConsole(path: string, username = 'admin', language = 'en') {
  localStorage.setItem('lang', language);
  await signIn(username);
  history.replaceState(null, '', `/ui${path}`);
  const view = render(createApplication(createStore()));
  await screen.findByRole('heading', { level: 1 });
  return view;
}
