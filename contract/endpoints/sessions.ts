export const sessionResources = {} as const;

export const sessionOperations = {} as const;
