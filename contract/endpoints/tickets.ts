export const ticketResources = {} as const;

export const ticketOperations = {} as const;
