export const transferResources = {} as const;

export const transferOperations = {} as const;
