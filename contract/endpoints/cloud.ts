export const cloudResources = {} as const;

export const cloudOperations = {} as const;
