import { render, screen } from '@testing-library/react';
import { Suspense } from 'react';
import { Boundary } from './Boundary';
import { lazyPart } from './lazyPart';

const code = { default: () => <p>there</p> };

const shown = (Part) =>
  render(
    <Boundary fallback={() => 'failed'}>
      <Suspense fallback="waiting">
        <Part />
      </Suspense>
    </Boundary>,
  );

afterEach(() => jest.restoreAllMocks());

test('a part that was loaded ahead shows at once, also after an earlier attempt has failed', async () => {
  const Part = lazyPart(jest.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue(code));
  await expect(Part.load()).rejects.toThrow('offline');
  await Part.load();
  expect(shown(Part).container).toHaveTextContent('there');
});

test('a failure is reported after one request, and a later use asks again', async () => {
  jest.spyOn(console, 'error').mockImplementation(() => undefined);
  const fetchCode = jest.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue(code);
  const Part = lazyPart(fetchCode);
  shown(Part);
  await screen.findByText('failed');
  expect(fetchCode).toHaveBeenCalledTimes(1);
  await new Promise((resolve) => setTimeout(resolve, 1100));
  shown(Part);
  await screen.findByText('there');
});
