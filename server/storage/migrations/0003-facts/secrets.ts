export const secrets = `
`;
