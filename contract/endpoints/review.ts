export const reviewResources = {} as const;

export const reviewOperations = {} as const;
