// prettier-ignore
export const trail = [
].join('\n');
