export const messageResources = {} as const;

export const messageOperations = {} as const;
