import { GRANT_ACTIONS } from '@contract/access/grants';
import { toggleAction } from './ActionTree';

test('ticking anything adds connect, and a full branch adds its parent', () => {
  expect(toggleAction([], 'upload_file', true)).toEqual(['connect', 'upload_file']);
  expect(toggleAction(['connect', 'upload_file'], 'download_file', true)).toEqual([
    'connect',
    'upload_file',
    'download_file',
    'updownload',
  ]);
});

test('unticking a leaf drops its parents, and ticking it again restores all', () => {
  const fewer = toggleAction(GRANT_ACTIONS, 'clipboard_paste', false);
  expect(fewer).toEqual(['connect', 'upload_file', 'download_file', 'updownload', 'clipboard_copy']);
  expect(toggleAction(fewer, 'clipboard_paste', true)).toEqual(GRANT_ACTIONS);
  expect(toggleAction(GRANT_ACTIONS, 'connect', false)).toEqual([]);
});
