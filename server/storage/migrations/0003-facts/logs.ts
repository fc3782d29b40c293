export const logs = `
`;
