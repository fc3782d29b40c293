import { arrange } from './arrangement';

test('stored settings cannot hide a locked column or bring back one that is gone', () => {
  const declared = [
    { field: 'name', isVisible: true, isLocked: true },
    { field: 'ip', isVisible: true, isLocked: true },
    { field: 'os', isVisible: true, isLocked: false },
    { field: 'sn', isVisible: false, isLocked: false },
  ];
  const columns = arrange(declared, { showColumns: ['sn', 'gone'], order: ['sn', 'gone', 'name'] });
  expect(columns.filter(({ isVisible }) => isVisible).map(({ field }) => field)).toEqual(['sn', 'name', 'ip']);
});
