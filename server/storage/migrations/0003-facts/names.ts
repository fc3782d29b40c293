export const names = `
`;
