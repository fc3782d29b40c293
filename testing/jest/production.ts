// The console is tested as it is shipped, which is also faster. `NODE_ENV=development npx jest` brings back
// React's warnings and full error messages.
if (process.env.NODE_ENV === 'test') {
  process.env.NODE_ENV = 'production';
  // Testing Library needs `act`, which that build of React lacks.
  jest.doMock('react-dom/test-utils', () => ({
    act(work: () => any) {
      const result = require('react-dom').flushSync(work);
      return typeof result?.then === 'function'
        ? result.then((value) => new Promise((resolve) => setTimeout(resolve, 0, value)))
        : result;
    },
  }));
}
