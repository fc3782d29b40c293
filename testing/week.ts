/** A login rule's times, the same on each day. */
export const everyDay = (value = '00:00~00:00') => [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value }));
