export const tickets = `
`;
