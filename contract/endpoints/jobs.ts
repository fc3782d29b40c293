export const jobResources = {} as const;

export const jobOperations = {} as const;
