import { render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { dropHeldKeys, HeldKeys } from './heldKeys';

function Late({ onEnter }) {
  const [text, setText] = useState('');
  return (
    <input
      ref={(input) => input?.focus()}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={({ key }) => key === 'Enter' && onEnter(text)}
    />
  );
}

test('keys wait for the part that is loading, and later ones do not overtake them', async () => {
  const onEnter = jest.fn();
  const onPage = jest.fn();
  document.addEventListener('keydown', onPage, { once: true });
  const view = render(<HeldKeys />);
  await userEvent.keyboard('wex{Backspace}b');
  expect(onPage).not.toHaveBeenCalled();
  view.rerender(<Late onEnter={onEnter} />);
  await userEvent.keyboard('1{Enter}', { delay: null });
  await waitFor(() => expect(onEnter.mock.calls).toEqual([['web1']]));
});

test('keys for a part that has failed to load go nowhere', async () => {
  const view = render(<HeldKeys />);
  await userEvent.keyboard('delete');
  view.rerender(<Late onEnter={jest.fn()} />);
  dropHeldKeys();
  await userEvent.keyboard('!');
  await waitFor(() => expect(screen.getByRole('textbox')).toHaveValue('!'));
});

test("the browser's own keys are never held", async () => {
  render(<HeldKeys />);
  for (const press of [{ key: 'r', ctrlKey: true }, { key: 'F5' }, { key: 'Tab' }, { key: 'ArrowLeft', altKey: true }])
    expect(document.body.dispatchEvent(new KeyboardEvent('keydown', { ...press, cancelable: true }))).toBe(true);
});
